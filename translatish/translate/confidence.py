"""How good a translation is likely to be, for a reviewer who wants the worst lines first."""

import re
from statistics import fmean

from translatish.metrics.bleu import Bleu
from translatish.translate.checks import fullness
from translatish.translate.engine import Candidate, Engine
from translatish.translate.halves import Solved

RIVALS = 4  # candidates to ask for, so that their agreement can be seen
# Fitted to sentence chrF++ on training pairs, and scaled to add up to 1.
_PROBABILITY, _AGREEMENT, _STEADINESS, _NAMES = 0.45, 0.22, 0.21, 0.12
_MILDLY_SHORT = 0.85  # which ranks a candidate lower, but says little of the winner


def rescored(solved: Solved, engine: Engine) -> Solved:
    """A model that writes the same thing for the same words in another case is likelier right."""
    doubted = {" ".join(words): words for words, found in solved.items() if 0 < found[0].score < 1}
    asked = [
        form for text in doubted for form in (re.sub("[,.?!]", "", text).lower(), text.title())
    ]
    again, rescored = iter(engine.search(asked, 1, 1)), dict(solved)
    rows, sizes = [], []
    for words in doubted.values():
        best, *rivals = (candidate.text for candidate in solved[words])
        others = [(next(again) or solved[words])[0].text for _ in range(2)]
        rows += [(best, text) for text in (*others, *(rivals[: RIVALS - 1] or others))]
        sizes.append(len(rivals[: RIVALS - 1] or others))
    likeness = (score.chrf / 100 for score in Bleu().sentences(rows))
    for (text, words), size in zip(doubted.items(), sizes, strict=True):
        steadiness, agreement = (fmean(next(likeness) for _ in range(n)) for n in (2, size))
        names = fmean([not word[0].islower() for word in words[1:]] or [0])
        shared = _STEADINESS * steadiness + _AGREEMENT * agreement + _NAMES * names
        weight = _PROBABILITY / max(_MILDLY_SHORT, fullness(text, solved[words][0].text))
        rescored[words] = [
            Candidate(c.text, min(1, weight * c.score + shared)) for c in solved[words]
        ]
    return rescored
