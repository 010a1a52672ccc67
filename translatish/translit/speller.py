"""A character model of the core, run on CTranslate2."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from translatish.compute import load_translator
from translatish.models import store
from translatish.translit.lexicon import Options

_BATCH = 500  # characters


class Speller:
    """Loads at its first use: a line of common words never needs it."""

    def __init__(self, folder: Path, workers: int) -> None:
        self._folder, self._workers = folder, workers

    @cached_property
    def _model(self) -> Any:
        return load_translator(store.compiled(store.translator(self._folder)), self._workers, "cpu")

    def spell(self, texts: Sequence[str], beam: int) -> list[Options]:
        if not texts:
            return []
        results = self._model.translate_batch(
            [*map(list, texts)],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            return_scores=True,
            disable_unk=True,
            batch_type="tokens",
            max_batch_size=_BATCH,
            max_decoding_length=3 * max(map(len, texts)) + 6,
        )
        return [
            {"".join(h): -score for h, score in zip(one.hypotheses, one.scores, strict=True)}
            for one in results
        ]
