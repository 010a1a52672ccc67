"""The bundled scoring head, a bidirectional LSTM beside a linear layer, in NumPy."""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from translatish.summary.encoder import Array

WEIGHTS = Path(__file__).with_name("head.safetensors")
_weights = cache(load_file)


def scores(seen: Array) -> Array:
    """For each sentence of one text, the log-odds that it belongs in the summary."""
    weights = _weights(WEIGHTS)

    def linear(name: str, x: Array) -> Array:
        return np.asarray(x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    def lstm(x: Array, way: str) -> Array:
        given, own, *biases = (
            weights[f"encoder.{kind}_{side}_l0{way}"]
            for kind in ("weight", "bias")
            for side in ("ih", "hh")
        )
        states = np.zeros((len(x) + 1, own.shape[1]), np.float32)
        cell = states[0]
        for at, pushed in enumerate(x @ given.T + sum(biases)):
            gates = (pushed + own @ states[at]).reshape(4, -1)
            admit, keep, _, show = (1 + np.tanh(gates / 2)) / 2
            cell = keep * cell + admit * np.tanh(gates[2])
            states[at + 1] = show * np.tanh(cell)
        return states[1:]

    x = linear("narrow", seen)
    context = np.hstack([lstm(x, ""), lstm(x[::-1], "_reverse")[::-1]])
    return np.ravel(linear("output", seen) + linear("context", context))
