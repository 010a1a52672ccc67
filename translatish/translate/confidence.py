"""How good a translation is likely to be, for a reviewer who wants the worst lines first."""

from collections.abc import Iterator
from statistics import fmean

from translatish.metrics.bleu import Bleu
from translatish.translate.checks import wording_credit
from translatish.translate.engine import Candidate, OwnEngine
from translatish.translate.figures import in_ascii
from translatish.translate.halves import Solved
from translatish.translate.spellings import surprise

RIVALS = 4  # candidates to ask for, so that their agreement can be seen
# Least squares against sentence chrF++ on corpus pairs, most held out: each sign's mean and weight.
_USUAL = 0.57
_SIGNS = {
    "probability": (0.79, 0.77),
    "sure pieces": (0.78, 0.18),
    "agreement": (0.89, 0.08),
    "names": (0.13, 0.15),
    "word length": (5.1, 0.04),
    "surprise": (5.8, -0.022),
}
_SURE = 0.7  # a piece's probability
_LEAST, _MOST = 0.01, 0.99  # 0 is for text left in English, and 1 for text that needed no model


def rescored(solved: Solved, engine: OwnEngine) -> Solved:
    """The best candidate's score becomes its expected chrF++, and the others keep their ratios."""
    doubted = {words: found for words, found in solved.items() if 0 < found[0].score < 1}
    pairs = [(" ".join(words), in_ascii(found[0].text)) for words, found in doubted.items()]
    rescored, hindi = dict(solved), engine.languages == ("en", "hi")
    for (words, found), pair, pieces, agreement in zip(
        doubted.items(), pairs, engine.weigh(pairs), _agreements(doubted), strict=True
    ):
        answer = pair[1]
        signs = {
            "probability": fmean([p for _, p in pieces], [len(piece) for piece, _ in pieces]),
            "sure pieces": fmean(p > _SURE for _, p in pieces),
            "agreement": agreement,
            "names": fmean([not word[0].islower() for word in words[1:]] or [0]),
        }
        if hindi:
            signs["word length"] = len(answer) / len(answer.split())
            signs["surprise"] = surprise(answer)
        score = _USUAL + sum((sign - _SIGNS[n][0]) * _SIGNS[n][1] for n, sign in signs.items())
        score *= wording_credit(*pair) if hindi else 1  # chrF++ hardly sees a lost "not"
        score = min(_MOST, max(_LEAST, score))
        rescored[words] = [Candidate(c.text, score * c.score / found[0].score) for c in found]
    return rescored


def _agreements(solved: Solved) -> Iterator[float]:
    """The mean chrF++ of each best candidate against its rivals."""
    rivals = [found[1:RIVALS] or found for found in solved.values()]
    rows = [
        (found[0].text, rival.text)
        for found, others in zip(solved.values(), rivals, strict=True)
        for rival in others
    ]
    likeness = (score.chrf / 100 for score in Bleu().sentences(rows))
    for others in rivals:
        yield fmean(next(likeness) for _ in others)
