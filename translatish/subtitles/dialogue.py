"""Sentences that run over cues: joined for the translator, then dealt back over the same times."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from translatish.lines import Timed
from translatish.subtitles.breaks import Breaks
from translatish.subtitles.formats import Cue, Subtitles
from translatish.subtitles.markup import plain
from translatish.subtitles.turns import Turn, dress, split_turns
from translatish.text import ends_sentence, opens_sentence

_LONGEST_GAP = 3.0  # seconds between two cues of one sentence
_MOST_WORDS = 60  # after which a cue's end is taken for a sentence's: some files have no stops
_VOICE = re.compile(r"<v[ .][^>]*>")


class _Word(NamedTuple):
    text: str
    turn: int
    start: float
    end: float


def translate_subtitles(
    subtitles: Subtitles, translate: Callable[[Sequence[str]], list[str]]
) -> Subtitles:
    """The same file, with the same cue times, in another language."""
    kind, cues = subtitles.kind, list(subtitles.cues)
    turns = [(n, turn) for n, cue in enumerate(cues) for turn in split_turns(cue.text, kind)]
    joined = list(_join(cues, turns))
    translations = translate([" ".join(word.text for word in words) for words in joined])
    dealt: dict[int, list[str]] = defaultdict(list)
    for words, translation in zip(joined, translations, strict=True):
        shares: Counter[int] = Counter()
        for word in words:
            shares[word.turn] += len(word.text) + 1
        for index, part in zip(shares, _deal(translation.split(), [*shares.values()]), strict=True):
            dealt[index] += part
    phrases = iter(translate([phrase for _, turn in turns for _, phrase, _ in turn.styled]))
    texts = [""] * len(cues)
    for index, (n, turn) in enumerate(turns):
        joint = "" if not texts[n] else "\n" if turn.new_line else " "
        texts[n] += joint + dress(turn, dealt[index], [next(phrases) for _ in turn.styled], kind)
    return subtitles._replace(cues=[c._replace(text=t) for c, t in zip(cues, texts, strict=True)])


def sentences(subtitles: Subtitles, source: str) -> Iterator[Timed]:
    """Whole sentences without markup. Times inside a cue are shared out by length."""
    cues = list(subtitles.cues)
    kind = subtitles.kind
    turns = [(n, turn) for n, cue in enumerate(cues) for turn in split_turns(cue.text, kind)]
    for words in _join(cues, turns):
        text, turn = " ".join(word.text for word in words), turns[words[0].turn][1]
        if turn.before.endswith(("[", "(")):
            text = turn.before[-1] + text + turn.after[0]
        yield Timed(source, round(words[0].start, 3), round(words[-1].end, 3), text)


def cue_lines(subtitles: Subtitles, source: str) -> Iterator[Timed]:
    """A timed line for each cue, without markup."""
    for cue in subtitles.cues:
        yield Timed(source, cue.start, cue.end, " ".join(plain(cue.text, subtitles.kind).split()))


def _join(cues: list[Cue], turns: list[tuple[int, Turn]]) -> Iterator[list[_Word]]:
    totals: Counter[int] = Counter()
    for n, turn in turns:
        totals[n] += sum(len(word) + 1 for word in turn.words)
    spent: Counter[int] = Counter()
    held: list[_Word] = []
    voice: list[str] = []
    for index, (n, turn) in enumerate(turns):
        cue, previous_voice, voice = cues[n], voice, _VOICE.findall(turn.before) or voice
        if held and (
            turn.opens
            or turns[index - 1][1].closes
            or voice != previous_voice
            or len(held) > _MOST_WORDS
            or not -1 < cue.start - held[-1].end < _LONGEST_GAP
            or _starts_afresh(held[-1].text, turn)
        ):
            yield held
            held = []
        pace = (cue.end - cue.start) / max(1, totals[n])
        edges = list(accumulate((len(word) + 1 for word in turn.words), initial=spent[n]))
        for text, begin, end in zip(turn.words, edges, edges[1:], strict=False):
            if held and ends_sentence(held[-1].text, text):
                yield held
                held = []
            held.append(_Word(text, index, cue.start + begin * pace, cue.start + end * pace))
        spent[n] = edges[-1]
    if held:
        yield held


def _starts_afresh(last: str, turn: Turn) -> bool:
    """A title or a sign has no full stop, but "The" after it, or a new position, shows its end."""
    first = "".join(turn.words[:1])
    moved = "{\\" in turn.before and first[:1].isupper()
    return not last.endswith(",") and (moved or opens_sentence(first))


def _deal(words: list[str], shares: list[int]) -> list[list[str]]:
    if len(words) < len(shares):
        return [words] * len(shares)  # too short to divide, so it stays on screen
    return [words[a:b] for a, b in Breaks(words).deal(shares)[1]]
