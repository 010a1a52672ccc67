"""Beam search with a model folder: on CTranslate2 for a Transformer, on torch for the others."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from translatish.compute import ctranslate2, load_on
from translatish.errors import TranslatishError, needing
from translatish.models import store
from translatish.models.folder import ModelFolder

_BATCH_PIECES = {"cpu": 700, "cuda": 16_000}
_POSITIONS, _SLACK = 254, 10


class Candidate(NamedTuple):
    """A translation, and the geometric mean of its pieces' probabilities."""

    text: str
    score: float


class Engine(Protocol):
    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        """At least `count` candidates for each text, best first; none if it is too long."""


def load_engine(folder: ModelFolder, workers: int, device: str) -> Engine:
    return (_Compiled if folder.compiles else _Torch)(folder, workers, device)


class _Compiled:
    def __init__(self, folder: ModelFolder, workers: int, device: str) -> None:
        def try_out(model: Any) -> None:
            model.translate_batch([["."]])

        self._config, converted = folder.config, store.compiled(folder)
        self._source, self._target = folder.vocabularies()
        names = self._target.names(range(len(self._target)))
        self._ids = {name: id for id, name in enumerate(names)}
        try:
            self._model = load_on(device, ctranslate2().Translator, converted, workers, try_out)
        except RuntimeError as error:
            raise TranslatishError(f"{converted}: cannot load this model ({error})") from error

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        config = self._config
        sources = [self._source.names(self._source.encode(config.plain(text))) for text in texts]
        fits = [len(source) <= config.max_pieces for source in sources]
        longest = int(config.stretch * config.max_pieces) + _SLACK
        results = iter(
            self._model.translate_batch(
                [source for source, fit in zip(sources, fits, strict=True) if fit],
                beam_size=beam,
                num_hypotheses=beam,
                length_penalty=config.length_penalty,
                return_scores=True,
                batch_type="tokens",
                max_batch_size=_BATCH_PIECES[self._model.device],
                max_decoding_length=min(_POSITIONS, longest),
            )
        )
        return [self._candidates(next(results)) if fit else [] for fit in fits]

    def _candidates(self, result: Any) -> list[Candidate]:
        power = self._config.length_penalty - 1  # undoes the penalty, which leaves the mean
        return [
            Candidate(
                self._target.decode([self._ids[piece] for piece in pieces]),
                math.exp(score * (len(pieces) + 1) ** power),
            )
            for pieces, score in zip(result.hypotheses, result.scores, strict=True)
        ]


class _Torch:
    def __init__(self, folder: ModelFolder, workers: int, device: str) -> None:
        with needing("train"):
            from translatish.core.devices import Team
            from translatish.core.model import Model

        self._model = Model.load(folder)
        self._model.network.to(Team.alone(device, workers).device)

    def search(self, texts: Sequence[str], beam: int, count: int) -> list[list[Candidate]]:
        decode, found = self._model.target.decode, self._model.search(texts, beam, count)
        return [[Candidate(decode(h.pieces), math.exp(h.mean)) for h in best] for best in found]
