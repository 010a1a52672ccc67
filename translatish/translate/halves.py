"""Dividing a sentence that is too much for the model, and stringing translations together."""

import heapq
import math
import re
from collections.abc import Callable, Sequence
from itertools import product

from translatish.text import clause_break
from translatish.translate.engine import Candidate
from translatish.translate.glossary import Glossary

type Words = tuple[str, ...]
type Solved = dict[Words, list[Candidate]]

_PIECEMEAL = 0.85  # of its score, for a sentence that was translated in halves
_SUBJECT = re.compile(r"(?i)(?:i|we|you|he|she|they|it|there)(?:'\w+)?")
_OPENS_CLAUSE = re.compile(r"(?i)(?:who|where|that|after|before|since|until|now|i|we|he|she|they)")


def by_halves(
    failed: list[Words], count: int, solve: Callable[[set[Words], int], Solved], terms: Glossary
) -> Solved:
    halved = {words: halves_of(words, terms) for words in failed if len(words) > 1}
    parts = solve({half for pair in halved.values() for half in pair}, count) if halved else {}
    solved = {words: [Candidate(words[0], 0.0)] for words in failed}  # English beats nonsense
    for words, halves in halved.items():
        solved[words] = [
            c._replace(score=c.score * _PIECEMEAL) for c in joined(halves, parts, count)
        ]
    return solved


def joined(parts: Sequence[Words], solved: Solved, count: int) -> list[Candidate]:
    """The best ways to string the parts' candidates together; scores are weighed by length."""
    if len(parts) == 1:
        return solved[parts[0]]
    middle = len(parts) // 2
    left, right = parts[:middle], parts[middle:]
    share = sum(map(len, left)) / sum(map(len, parts))
    strung = (
        Candidate(f"{a.text} {b.text}", math.pow(a.score, share) * math.pow(b.score, 1 - share))
        for a, b in product(joined(left, solved, count), joined(right, solved, count))
    )
    return heapq.nlargest(count, strung, key=lambda candidate: candidate.score)


def halves_of(words: Words, terms: Glossary) -> tuple[Words, Words]:
    """Cut at the strongest clause boundary, the nearer the middle the better; not inside a term."""
    text = " ".join(words)
    inside = {
        at
        for start, end, _ in terms.uses(text)
        if " " in text[start:end]
        for at in range(text.count(" ", 0, start) + 1, text.count(" ", 0, end) + 1)
    }

    def merit(at: int) -> float:
        return boundary(words, at) - 99 * (at in inside) - 8 * (2 * at / len(words) - 1) ** 4

    cut = max(range(1, len(words)), key=merit)
    return words[:cut], words[cut:]


def boundary(words: Words, at: int) -> float:
    """1 or more where a clause is likely to begin. "And" with a subject is surer than without."""
    strength: float = clause_break(words[at - 1], words[at])
    if strength and _SUBJECT.fullmatch("".join(words[at + 1 : at + 2])):
        strength += 0.7
    return strength + 0.5 * bool(_OPENS_CLAUSE.fullmatch(words[at]))
