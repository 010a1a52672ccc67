"""Where a network runs, in what precision, and with which other processes."""

import ctypes
import os
import platform
from typing import Any, NamedTuple, Self

import torch
from torch import distributed

from translatish.compute import allowed_cores
from translatish.core.network import Network
from translatish.errors import TranslatishError

_SMALL = 1_000_000  # parameters; with fewer, a CPU spends longer converting than it saves
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


class Team(NamedTuple):
    """This process's place among those that `torchrun` started. Rank 0 writes the files."""

    device: torch.device
    rank: int = 0
    size: int = 1

    @classmethod
    def alone(cls, device: str = "auto", threads: int | None = None) -> Self:
        torch.set_num_threads(threads or allowed_cores())
        torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every shape
        torch.set_flush_denormal(True)  # a CPU is many times slower on them
        if platform.libc_ver()[0] == "glibc":  # reuse large buffers, and spare their page faults
            ctypes.CDLL(None).mallopt(_M_MMAP_MAX, 0)
            ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2**30)
        if device == "cuda" and not torch.cuda.is_available():
            raise TranslatishError("--device cuda: no CUDA GPU was found")
        return cls(torch.device("cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"))

    @classmethod
    def join(cls, device: str = "auto", threads: int | None = None) -> Self:
        neighbours = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        team = cls.alone(device, threads or max(1, allowed_cores() // neighbours))
        if not distributed.is_torchelastic_launched():
            return team
        if team.device.type == "cuda":
            torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
        distributed.init_process_group("nccl" if team.device.type == "cuda" else "gloo")
        return cls(team.device, distributed.get_rank(), distributed.get_world_size())

    def agree[T](self, value: T) -> T:
        """Rank 0's value, once rank 0 has come this far."""
        box: list[Any] = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box)
        return box[0]

    def add(self, figures: torch.Tensor) -> torch.Tensor:
        """The sum over all the processes."""
        if self.size > 1:
            distributed.all_reduce(figures)
        return figures


def working_type(network: Network, precision: str) -> torch.dtype:
    """`auto` is bfloat16 wherever the hardware has instructions for it, and they pay."""
    if network.device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(f"{u}_bf16") for u in ("avx512", "amx"))
        native &= sum(network.sizes().values()) > _SMALL
    return torch.bfloat16 if precision == "auto" and native else torch.float32


def working_in(device: torch.device, dtype: torch.dtype) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16)
