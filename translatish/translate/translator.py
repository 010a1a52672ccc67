"""Lines of any length to translations: remembered, or split into sentences and solved."""

import math
from collections.abc import Iterable, Iterator, Sequence

from translatish.compute import allowed_cores
from translatish.errors import TranslatishError
from translatish.files import StrPath
from translatish.lines import BATCH_LINES, Timed
from translatish.models import catalogue
from translatish.quality import DEFAULT_QUALITY, QUALITIES
from translatish.streams import batches
from translatish.text import split_sentences
from translatish.translate.engine import Candidate, OwnEngine, load_engine
from translatish.translate.glossary import Glossary
from translatish.translate.halves import Solved, Words, by_halves, joined
from translatish.translate.memory import Memory
from translatish.translate.sheets import read_sheet
from translatish.translate.solver import Solver
from translatish.translate.spans import split_words


class Translator:
    """Loads a model once; its methods may be called again and again.

    The arguments are `ts-translate`'s options; `source` and `target` are `--from` and `--to`.
    """

    def __init__(
        self,
        model: StrPath = catalogue.TRANSLATOR,
        *,
        source: str | None = None,
        target: str | None = None,
        glossary: StrPath | Glossary | None = None,
        memory: StrPath | None = None,
        speaker: str | None = None,
        digits: str = "ascii",
        unchecked: bool = False,
        quality: str = DEFAULT_QUALITY,
        beam: int | None = None,
        threads: int | None = None,
        device: str = "auto",
    ) -> None:
        terms = Glossary.of(glossary)
        self._memory = Memory(read_sheet(memory) if memory else [])
        engine = load_engine(model, source, target, threads or allowed_cores(), device)
        self._checked = engine.checked and not unchecked
        if not self._checked and (glossary or speaker or digits != "ascii"):
            raise TranslatishError("--glossary, --speaker and --digits need a checked model")
        if speaker not in (None, "female", "male") or digits not in ("ascii", "devanagari"):
            raise ValueError("speaker is female or male, and digits is ascii or devanagari")
        if speaker and engine.languages != ("en", "hi"):
            raise TranslatishError("--speaker is for English to Hindi")
        if glossary and engine.languages[0] != "en":
            raise TranslatishError("--glossary is for translating from English")
        beam = beam or math.ceil(engine.beam * QUALITIES[quality].width)
        self._solver = Solver(engine, beam, terms, speaker, digits)

    @property
    def target(self) -> str:
        """The code of the language that it writes, such as `hi`."""
        return self._solver.engine.languages[1]

    def translate(self, texts: Iterable[str]) -> Iterator[str]:
        """One translation for each text, in order."""
        for batch in batches(texts, BATCH_LINES):
            yield from self.best(batch)

    def translate_timed(self, lines: Iterable[Timed]) -> Iterator[Timed]:
        """Each line with its translation as `text`, and its original last in `earlier`."""
        for batch in batches(lines, BATCH_LINES):
            yield from self.best_timed(batch)

    def best_timed(self, lines: Sequence[Timed]) -> list[Timed]:
        """The same for lines that are all at hand, as one batch."""
        pairs = zip(lines, self.best([line.text for line in lines]), strict=True)
        return [
            line._replace(text=text, earlier=(*line.earlier, line.text)) for line, text in pairs
        ]

    def best(self, texts: Sequence[str]) -> list[str]:
        return [candidates[0].text for candidates in self.candidates(texts)]

    def candidates(
        self, texts: Sequence[str], count: int = 1, *, scores: bool = False
    ) -> list[list[Candidate]]:
        """Up to `count` different translations of each text, best first.

        With `scores`, each score is a confidence, which takes longer. Without, it only ranks.
        """
        lines = [self._parts(text) for text in texts]
        parts = {part for line in lines for part in line}
        known = {part: text for part in parts if (text := self._memory.get(" ".join(part)))}
        if scores and self._checked and isinstance(engine := self._solver.engine, OwnEngine):
            from translatish.translate.confidence import RIVALS, rescored

            wide = self._solver.solve(
                parts - known.keys(), max(count, min(RIVALS, self._solver.beam))
            )
            solved = {w: found[:count] for w, found in rescored(wide, engine).items()}
        else:
            solved = (self._solver.solve if self._checked else self._raw)(
                parts - known.keys(), count
            )
        solved |= {part: [Candidate(text, 1.0)] for part, text in known.items()}
        return [
            joined(line, solved, count)
            if any(solved[part][0].text != " ".join(part) for part in line)
            else [Candidate(text, min((solved[part][0].score for part in line), default=1.0))]
            for text, line in zip(texts, lines, strict=True)
        ]

    def _parts(self, text: str) -> list[Words]:
        if self._checked and not self._memory.get(text):
            return [*map(tuple, split_sentences(split_words(text)))]
        return [words] if (words := tuple(text.split())) else []

    def _raw(self, lines: set[Words], count: int) -> Solved:
        """The model's own word. Only a line that is too long for it is divided."""
        ordered, (engine, beam, *_) = sorted(lines), self._solver
        found = engine.search([*map(" ".join, ordered)], max(beam, count), count)
        solved: Solved = {}
        for line, candidates in zip(ordered, found, strict=True):
            for candidate in candidates:
                if all(candidate.text != known.text for known in solved.setdefault(line, [])):
                    solved[line] = [*solved[line], candidate][:count]
        return solved | by_halves([*lines - solved.keys()], count, self._raw, self._solver.glossary)
