"""Sentences to unit vectors, by MiniLM on ONNX Runtime."""

import json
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
        # This suits both tokenizers 1, and the 0.23 that transformers holds it to.
        settings = json.loads((folder / "tokenizer.json").read_bytes())
        settings["padding"], settings["truncation"]["max_length"] = None, _MOST_TOKENS
        tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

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
