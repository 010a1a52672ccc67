"""faster-whisper as its README uses it. Prints timed lines: MODEL default|batched FILE..."""

import sys

import av
import numpy as np
from faster_whisper import BatchedInferencePipeline, WhisperModel

from translatish.compute import allowed_cores
from translatish.lines import Timed


def decode(path):
    """faster-whisper's own decoder cannot open files with this PyAV."""
    resampler = av.AudioResampler("s16", "mono", 16_000)
    with av.open(path) as container:
        frames = [out for frame in container.decode(audio=0) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames]) / np.float32(32768)


folder, setting, *paths = sys.argv[1:]
model, options = WhisperModel(folder, compute_type="int8", cpu_threads=allowed_cores()), {}
if setting == "batched":
    model, options = BatchedInferencePipeline(model), {"beam_size": 1}
for path in paths:
    for segment in model.transcribe(decode(path), **options)[0]:
        print(Timed(path, segment.start, segment.end, segment.text.strip()))
