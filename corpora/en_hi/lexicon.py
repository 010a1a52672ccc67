"""Which Hindi word translates which English one, from how often they meet."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, product

ENGLISH_WORD = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*")
HINDI_WORD = re.compile(r"[\u0900-\u0963]+(?:-[\u0900-\u0963]+)*")
_COMMONEST = 120  # mostly function words
_LEAST_DICE, _LEAST_MEETINGS = 0.08, 3

type Lexicon = dict[str, dict[str, float]]
type Span = tuple[int, int]


def learn_lexicon(pairs: Sequence[Sequence[str]]) -> Lexicon:
    """Dice coefficients by lower-case English word, best first."""
    english = [set(ENGLISH_WORD.findall(pair[0].lower())) for pair in pairs]
    hindi = [set(HINDI_WORD.findall(pair[1])) for pair in pairs]
    counts = Counter(chain(*english)), Counter(chain(*hindi))
    usable = [
        {word for word, times in side.most_common()[_COMMONEST:] if times >= _LEAST_MEETINGS}
        for side in counts
    ]
    met: Counter[tuple[str, str]] = Counter()
    for left, right in zip(english, hindi, strict=True):
        met.update(product(left & usable[0], right & usable[1]))
    scored = [
        (round(2 * times / (counts[0][left] + counts[1][right]), 3), left, right)
        for (left, right), times in met.items()
        if times >= _LEAST_MEETINGS
    ]
    lexicon: Lexicon = defaultdict(dict)
    for dice, left, right in sorted(scored, reverse=True):
        if dice >= _LEAST_DICE and len(lexicon[left]) < 8:
            lexicon[left][right] = dice
    return dict(lexicon)


def aligned_spans(english: str, hindi: str, lexicon: Lexicon) -> list[tuple[Span, Span]]:
    """Words that choose each other, joined where they are neighbours on both sides."""
    lefts, rights = list(ENGLISH_WORD.finditer(english)), list(HINDI_WORD.finditer(hindi))
    scores = [
        (known[right[0]], left.span(), right.span())
        for left in lefts
        if (known := lexicon.get(left[0].lower())) and english.count(left[0]) == 1
        for right in rights
        if right[0] in known and hindi.count(right[0]) == 1
    ]
    links: dict[Span, Span] = {}
    for _, left, right in sorted(scores, reverse=True):
        if left not in links and right not in links.values():
            links[left] = right
    spans: list[tuple[Span, Span]] = []
    for left, right in sorted(links.items()):
        if spans and (spans[-1][0][1] + 1, spans[-1][1][1] + 1) == (left[0], right[0]):
            before = spans.pop()
            left, right = (before[0][0], left[1]), (before[1][0], right[1])
        spans.append((left, right))
    return spans
