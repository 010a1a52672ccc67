"""Beam search with a translation model on CTranslate2."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import sentencepiece

from translatish.compute import ctranslate2, load_on
from translatish.errors import TranslatishError
from translatish.files import StrPath
from translatish.models import store

_BATCH_PIECES = {"cpu": 700, "cuda": 16_000}
_EXPANSION = 1.6  # Hindi takes this many more pieces, and must fit the trained length too


class Candidate(NamedTuple):
    """A translation, and the geometric mean of its pieces' probabilities."""

    text: str
    score: float


class Engine:
    def __init__(self, model: StrPath, workers: int, device: str) -> None:
        self.folder, converted = store.translator(model)

        def try_out(model: Any) -> None:
            model.translate_batch([["."]])

        try:
            self._model = load_on(device, ctranslate2().Translator, converted, workers, try_out)
            self._vocabulary = sentencepiece.SentencePieceProcessor(
                model_proto=self.folder.vocabulary.read_bytes()
            )
        except RuntimeError as error:
            raise TranslatishError(f"{converted}: cannot load this model ({error})") from error

    def search(self, texts: Sequence[str], beam: int) -> list[list[Candidate]]:
        """Each text's candidates, best first; none for a text too long for the model."""
        sources = [self._vocabulary.encode(text, out_type=str) for text in texts]
        fits = [len(source) * _EXPANSION <= self.folder.max_pieces for source in sources]
        results = iter(
            self._model.translate_batch(
                [source for source, fit in zip(sources, fits, strict=True) if fit],
                beam_size=beam,
                num_hypotheses=beam,
                return_scores=True,
                batch_type="tokens",
                max_batch_size=_BATCH_PIECES[self._model.device],
                max_decoding_length=2 * self.folder.max_pieces,
            )
        )
        return [self._candidates(next(results)) if fit else [] for fit in fits]

    def _candidates(self, result: Any) -> list[Candidate]:
        return [
            Candidate(self._vocabulary.decode(pieces), math.exp(score))
            for pieces, score in zip(result.hypotheses, result.scores, strict=True)
        ]
