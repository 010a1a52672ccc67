"""Sentences to unit vectors, by MiniLM on ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from translatish.compute import onnx_session
from translatish.models import catalogue, store

type Array = NDArray[Any]

WIDTH = 384
_MOST_TOKENS, _BATCH_TOKENS = 48, 400


class Encoder:
    def __init__(self, workers: int) -> None:
        folder, self._workers = store.get(catalogue.SENTENCE_ENCODER), workers
        self._session = onnx_session(folder / "model_quantized.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> Array:
        """A batch has sentences of one length, so that none is padded."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        lengths, vectors = np.array([*map(len, tokens)]), np.zeros((len(texts), WIDTH), np.float32)

        def run(rows: Array) -> None:
            ids = np.array([tokens[row] for row in rows])
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors[rows] = self._session.run(None, feed)[0].mean(axis=1)

        alike = [(np.flatnonzero(lengths == size), size) for size in np.unique(lengths)]
        groups = (
            np.array_split(rows, len(rows) * size // _BATCH_TOKENS + 1) for rows, size in alike
        )
        with ThreadPoolExecutor(self._workers) as pool:
            [*pool.map(run, (rows for group in groups for rows in group))]
        return unit(vectors)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
