"""Lines of any length to translations: split, mask, search, check, and try smaller on failure."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import regex

from translatish.compute import allowed_cores
from translatish.files import StrPath
from translatish.lines import BATCH_LINES, Timed
from translatish.models import catalogue, store
from translatish.quality import DEFAULT_QUALITY, QUALITIES
from translatish.streams import batches
from translatish.text import clause_break, split_sentences
from translatish.translate.checks import is_sound
from translatish.translate.engine import Candidate, load_engine
from translatish.translate.spans import Masked, mask, split_words

type _Words = tuple[str, ...]

_LATIN_WORD = regex.compile(r"\p{Latin}+")
_OTHER_WORD = regex.compile(r"\p{Devanagari}+")


class Translator:
    """Loads a model once; its methods may be called again and again.

    A model that is not `checked` knows no stand-ins. It reads whole lines, and its word is final.
    """

    def __init__(
        self,
        model: StrPath = catalogue.TRANSLATOR,
        *,
        quality: str = DEFAULT_QUALITY,
        beam: int | None = None,
        threads: int | None = None,
        device: str = "auto",
    ) -> None:
        folder = store.translator(model)
        self._config = folder.config
        self._engine = load_engine(folder, threads or allowed_cores(), device)
        self._beam = beam or QUALITIES[quality].beam

    @property
    def target(self) -> str:
        """The code of the language that it writes, such as `hi`."""
        return self._config.target

    def translate(self, texts: Iterable[str]) -> Iterator[str]:
        """One translation for each text, in order."""
        for batch in batches(texts, BATCH_LINES):
            yield from self.best(batch)

    def translate_timed(self, lines: Iterable[Timed]) -> Iterator[Timed]:
        """Each line with its translation as `text`, and its original last in `earlier`."""
        for batch in batches(lines, BATCH_LINES):
            for line, text in zip(batch, self.best([line.text for line in batch]), strict=True):
                yield line._replace(text=text, earlier=(*line.earlier, line.text))

    def best(self, texts: Sequence[str]) -> list[str]:
        return [candidates[0].text for candidates in self.candidates(texts)]

    def candidates(self, texts: Sequence[str], count: int = 1) -> list[list[Candidate]]:
        """Up to `count` different translations of each text, best first."""
        if self._config.checked:
            lines = [[*map(tuple, split_sentences(split_words(text)))] for text in texts]
        else:
            lines = [[words] if (words := tuple(text.split())) else [] for text in texts]
        solved = self._solve({sentence for line in lines for sentence in line}, count)
        return [
            _joined(line, solved, count)
            if any(solved[sentence][0].text != " ".join(sentence) for sentence in line)
            else [Candidate(text, min((solved[part][0].score for part in line), default=1.0))]
            for text, line in zip(texts, lines, strict=True)
        ]

    def _solve(
        self, sentences: set[_Words], count: int, numbers: bool = False
    ) -> dict[_Words, list[Candidate]]:
        """A sentence with no sound candidate is tried with its numbers masked, then in halves."""
        solved, pending, checked = {}, {}, self._config.checked
        for sentence in sorted(sentences):
            text = " ".join(sentence)
            masked = mask(text, numbers=numbers) if checked else Masked("", text, "", {}, [])
            if not checked or (masked.has_words and not _is_hindi(text)):
                pending[sentence] = masked
            else:
                solved[sentence] = [Candidate(text, 1.0)]
        texts = [masked.text for masked in pending.values()]
        found = self._engine.search(texts, max(self._beam, count), count)
        again, halved = set(), {}
        for (sentence, masked), candidates in zip(pending.items(), found, strict=True):
            sound: dict[str, Candidate] = {}
            for answer, score in candidates:
                usable = not checked or is_sound(masked.text, answer)
                if usable and (restored := masked.restore(answer)) is not None:
                    sound.setdefault(restored, Candidate(restored, score))
                    if len(sound) == count:
                        break
            if sound:
                solved[sentence] = list(sound.values())
            elif candidates and not numbers and any(map(str.isdigit, masked.text)):
                again.add(sentence)
            elif len(sentence) > 1:
                halved[sentence] = _halves(sentence)
            else:
                solved[sentence] = [Candidate(sentence[0], 0.0)]  # English beats nonsense
        if again:
            solved |= self._solve(again, count, numbers=True)
        if halved:
            parts = self._solve({half for pair in halved.values() for half in pair}, count)
            solved |= {whole: _joined(pair, parts, count) for whole, pair in halved.items()}
        return solved


def _is_hindi(text: str) -> bool:
    return not text.isascii() and len(_OTHER_WORD.findall(text)) > len(_LATIN_WORD.findall(text))


def _halves(words: _Words) -> tuple[_Words, _Words]:
    """Cut at the strongest clause boundary, the nearer the middle the better."""

    def merit(at: int) -> float:
        return clause_break(words[at - 1], words[at]) - 8 * (2 * at / len(words) - 1) ** 4

    cut = max(range(1, len(words)), key=merit)
    return words[:cut], words[cut:]


def _joined(
    parts: Sequence[_Words], solved: dict[_Words, list[Candidate]], count: int
) -> list[Candidate]:
    """The best ways to string the parts' candidates together; scores are weighed by length."""
    if len(parts) == 1:
        return solved[parts[0]]
    middle = len(parts) // 2
    left, right = parts[:middle], parts[middle:]
    share = sum(map(len, left)) / sum(map(len, parts))
    joined = (
        Candidate(f"{a.text} {b.text}", math.pow(a.score, share) * math.pow(b.score, 1 - share))
        for a, b in product(_joined(left, solved, count), _joined(right, solved, count))
    )
    return heapq.nlargest(count, joined, key=lambda candidate: candidate.score)
