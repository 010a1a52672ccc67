"""Beam search with a model: on CTranslate2 for a Transformer, on torch for the others."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from translatish.compute import load_translator
from translatish.errors import TranslatishError, needing
from translatish.files import StrPath
from translatish.models import store
from translatish.models.folder import BEAM, ModelFolder

_BATCH_PIECES = {"cpu": 700, "cuda": 16_000}
_POSITIONS, _SLACK = 254, 10
_FOREIGN_PIECES = 120  # these models learned from sentences, and drop the end of anything longer


class Candidate(NamedTuple):
    """A translation, and a confidence from 0 to 1."""

    text: str
    score: float


class Engine(Protocol):
    languages: tuple[str, str]
    checked: bool  # whether it is fit for whole sentences with stand-ins
    beam: int  # a wider one gains little
    shared: bool  # whether several threads may search at once

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        """At least `count` candidates for each text, best first; none if it is too long.

        A score is the geometric mean of the pieces' probabilities.
        """


def load_engine(
    model: StrPath, source: str | None, target: str | None, workers: int, device: str
) -> Engine:
    if path := store.foreign(model):
        return _Foreign(path, source, target, workers, device)
    folder = store.translator(model)
    own = folder.config.source, folder.config.target
    if (source or own[0], target or own[1]) != own:
        raise TranslatishError(f"{model} translates only from {own[0]} to {own[1]}; see --model")
    return (OwnEngine if folder.compiles else _Torch)(folder, workers, device)


def target_of(model: StrPath, target: str | None) -> str:
    """The language that an engine would write, found without loading its weights."""
    if path := store.foreign(model):
        from translatish.models.foreign import Foreign

        return Foreign.open(path, None, target).target
    return target or store.translator(model).config.target


class _Compiled(NamedTuple):
    model: Any
    max_pieces: int
    longest: int
    length_penalty: float = 1.0
    prefix: Sequence[str] = ()

    def search(self, sources: list[list[str]], beam: int) -> list[list[tuple[list[str], float]]]:
        fitting = [source for source in sources if len(source) <= self.max_pieces]
        results = iter(
            self.model.translate_batch(
                fitting,
                target_prefix=[list(self.prefix)] * len(fitting) if self.prefix else None,
                beam_size=beam,
                num_hypotheses=beam,
                length_penalty=self.length_penalty,
                return_scores=True,
                batch_type="tokens",
                max_batch_size=_BATCH_PIECES[self.model.device],
                max_decoding_length=self.longest,
            )
        )
        return [self._found(next(results)) if len(s) <= self.max_pieces else [] for s in sources]

    def _found(self, result: Any) -> list[tuple[list[str], float]]:
        power = self.length_penalty - 1  # undoes the penalty, which leaves the mean
        return [
            (pieces, math.exp(score * (len(pieces) + 1) ** power))
            for pieces, score in zip(result.hypotheses, result.scores, strict=True)
        ]


class OwnEngine:
    """A Transformer in a model folder of ours."""

    shared = True

    def __init__(self, folder: ModelFolder, workers: int, device: str) -> None:
        self._config = config = folder.config
        self.languages, self.checked = (config.source, config.target), config.checked
        self.beam = config.beam
        model = load_translator(store.compiled(folder), workers, device)
        longest = min(_POSITIONS, int(config.stretch * config.max_pieces) + _SLACK)
        self._compiled = _Compiled(model, config.max_pieces, longest, config.length_penalty)
        self._source, self._target = folder.vocabularies()
        names = self._target.names(range(len(self._target)))
        self._ids = {name: id for id, name in enumerate(names)}

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        decode, sources = self._target.decode, [*map(self._pieces, texts)]
        return [
            [Candidate(decode([self._ids[p] for p in pieces]), score) for pieces, score in found]
            for found in self._compiled.search(sources, beam)
        ]

    def weigh(self, pairs: Sequence[tuple[str, str]]) -> list[list[tuple[str, float]]]:
        """The pieces of each translation, with their probabilities given its source."""
        model = self._compiled.model
        results = model.score_batch(
            [self._pieces(source) for source, _ in pairs],
            [self._target.names(self._target.encode(answer)) for _, answer in pairs],
            batch_type="tokens",
            max_batch_size=_BATCH_PIECES[model.device],
            max_input_length=_POSITIONS,
        )
        return [[*zip(r.tokens[:-1], map(math.exp, r.log_probs), strict=False)] for r in results]

    def _pieces(self, text: str) -> list[str]:
        return self._source.names(self._source.encode(self._config.plain(text)))


class _Foreign:
    checked = shared = True
    beam = BEAM

    def __init__(
        self, path: Path, source: str | None, target: str | None, workers: int, device: str
    ) -> None:
        from translatish.models.foreign import Foreign

        self._text = text = Foreign.open(path, source, target)
        self.languages, model = (text.source, text.target), load_translator(path, workers, device)
        self._compiled = _Compiled(model, _FOREIGN_PIECES, _POSITIONS, prefix=text.framing.prefix)

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        return [
            [Candidate(self._text.decode(pieces), score) for pieces, score in found]
            for found in self._compiled.search([*map(self._text.encode, texts)], beam)
        ]


class _Torch:
    shared = False

    def __init__(self, folder: ModelFolder, workers: int, device: str) -> None:
        with needing("train"):
            from translatish.core.devices import Team
            from translatish.core.model import Model

        self._model, config = Model.load(folder), folder.config
        self.languages, self.checked = (config.source, config.target), config.checked
        self.beam = config.beam
        self._model.network.to(Team.alone(device, workers).device)

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        decode, found = self._model.target.decode, self._model.search(texts, beam, count)
        return [[Candidate(decode(h.pieces), math.exp(h.mean)) for h in best] for best in found]
