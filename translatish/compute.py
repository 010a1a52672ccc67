"""How many cores, and which device, the models may use."""

import math
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from translatish.errors import TranslatishError

_CGROUPS = Path("/sys/fs/cgroup")


def allowed_cores() -> int:
    """The cores of this process's affinity mask, held to any cgroup quota above it."""
    count = getattr(os, "process_cpu_count", os.cpu_count)  # GPU hosts may have Python 3.12
    return min([count() or 1, *_quotas()])


def _quotas() -> list[int]:
    membership = Path("/proc/self/cgroup")
    own = membership.read_text().rpartition("0::")[2].strip() if membership.exists() else "/"
    group = Path(own.partition("\n")[0].lstrip("/"))
    limits = [[_CGROUPS / folder / "cpu.max"] for folder in (group, *group.parents)]
    limits.append([_CGROUPS / "cpu/cpu.cfs_quota_us", _CGROUPS / "cpu/cpu.cfs_period_us"])  # v1
    pairs = [
        [word for file in files for word in file.read_text().split()]
        for files in limits
        if os.access(files[0], os.R_OK)
    ]
    return [math.ceil(int(quota) / int(period)) for quota, period in pairs if quota.isdigit()]


@cache
def ctranslate2() -> Any:
    """The library, set up as it must be before its import."""
    # Reusing freed buffers spares the page faults that would take a fifth of the time.
    os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "64")
    os.environ.setdefault("CT2_VERBOSE", "-1")  # errors only
    import ctranslate2

    return ctranslate2


def onnx_session(path: Path) -> Any:
    """Runs on the thread that calls it; several threads may share it."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep a buffer for each size of input
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def load_on(
    device: str, kind: Any, folder: Path, workers: int, try_out: Callable[[Any], object]
) -> Any:
    """A CTranslate2 model of the class `kind`. `try_out` should run it once.

    A GPU with no CUDA libraries fails only on first use, and `auto` then takes the CPU.
    """
    if device != "cpu":
        try:
            if not ctranslate2().get_cuda_device_count():
                raise RuntimeError("no CUDA GPU was found")
            model = kind(str(folder), "cuda", compute_type="auto", intra_threads=1)
            try_out(model)
            return model
        except (RuntimeError, ValueError) as error:
            if device == "cuda":
                raise TranslatishError(f"--device cuda: {error}") from error
    return kind(str(folder), "cpu", compute_type="int8", inter_threads=workers, intra_threads=1)


def load_translator(path: Path, workers: int, device: str) -> Any:
    def try_out(model: Any) -> None:
        model.translate_batch([["."]], target_prefix=[["</s>"]], max_decoding_length=2)

    try:
        return load_on(device, ctranslate2().Translator, path, workers, try_out)
    except (RuntimeError, ValueError) as error:
        raise TranslatishError(f"{path}: cannot load this model ({error})") from error
