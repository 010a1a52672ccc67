"""All that a run needs to go on exactly where it stopped, in one file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import torch

from translatish.core.weights import fill, load_tensors, save_tensors, weights_of
from translatish.errors import InputError

FORMAT = 1


class Progress(msgspec.Struct):
    epoch: int = 0  # of those finished
    done: int = 0  # batches of this epoch
    step: int = 0
    seconds: float = 0.0
    pieces: int = 0
    sums: list[float] = []  # since the last validation: loss, pieces, gradient norms, steps
    lowest: dict[str, float] = {}  # dev loss, by the name of the weights
    flat: int = 0  # validations since the last gain
    waited: int = 0  # the same, but since the rate was last halved if that is later
    halvings: int = 0
    stopped: str = ""  # why, once the run has ended
    log: list[dict[str, Any]] = []


def save_checkpoint(
    path: Path,
    networks: Sequence[torch.nn.Module],
    steppers: Sequence[torch.optim.Optimizer],
    progress: Progress,
) -> None:
    tensors = {
        f"network {number} {name}": weight
        for number, network in enumerate(networks)
        for name, weight in weights_of(network).items()
    } | {
        f"optimiser {number} {index} {name}": value
        for number, stepper in enumerate(steppers)
        for index, state in stepper.state_dict()["state"].items()
        for name, value in state.items()
    }
    save_tensors(tensors, path, {"format": FORMAT, "progress": msgspec.to_builtins(progress)})


def load_checkpoint(
    path: Path, networks: Sequence[torch.nn.Module], steppers: Sequence[torch.optim.Optimizer]
) -> Progress:
    tensors, facts = load_tensors(path)
    if not isinstance(facts, dict) or facts.get("format") != FORMAT:
        raise InputError(path, "not a checkpoint of this version of Translatish")

    def under(prefix: str) -> dict[str, torch.Tensor]:
        return {n.removeprefix(prefix): t for n, t in tensors.items() if n.startswith(prefix)}

    for number, network in enumerate(networks):
        fill(network, under(f"network {number} "), path)
    for number, stepper in enumerate(steppers):
        states: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in under(f"optimiser {number} ").items():
            index, name = key.split()
            states.setdefault(int(index), {})[name] = value.clone()  # not a view of the file
        stepper.load_state_dict(stepper.state_dict() | {"state": states})
    return msgspec.convert(facts["progress"], Progress)
