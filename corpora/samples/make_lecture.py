"""Speak lecture.txt into lecture.mp4, and write the true sentence times to lecture.vtt.

Needs `pip install piper-tts` and an ffmpeg command. Run it in this folder.
"""

import subprocess
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper_tts import PiperVoice, SynthesisConfig

from translatish.lines import format_time

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PAUSE = 0.8  # seconds
SKY = "gradients=s=640x360:r=5:c0=0x1565c0:c1=0xbbdefb:x0=0:y0=0:x1=0:y1=359:speed=0.00001"
TITLE = "drawtext=text='Why is the sky blue?':fontcolor=white:fontsize=44:x=(w-tw)/2:y=90"

model, config = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
voice = PiperVoice.load(model, config)
rate = voice.config.sample_rate
pause = np.zeros(int(PAUSE * rate), np.float32)
parts, cues = [pause], ["WEBVTT\n"]
for sentence in Path("lecture.txt").read_text().splitlines():
    chunks = voice.synthesize(sentence, SynthesisConfig(length_scale=1.05))
    speech = np.concatenate([chunk.audio_float_array for chunk in chunks])
    loud = np.flatnonzero(np.abs(speech) > 0.02)
    speech = speech[loud[0] : loud[-1]]
    start = sum(map(len, parts)) / rate
    cues.append(f"{format_time(start)} --> {format_time(start + len(speech) / rate)}\n{sentence}\n")
    parts += [0.8 * speech, pause]
Path("lecture.vtt").write_text("\n".join(cues))
sound = np.concatenate(parts)
subprocess.run(
    [
        *f"ffmpeg -v error -y -f f32le -ar {rate} -i - -f lavfi -i {SKY}".split(),
        *("-map", "1:v", "-map", "0:a", "-vf", TITLE, "-t", str(len(sound) / rate)),
        *("-pix_fmt", "yuv420p", "-b:a", "48k", "-metadata:s:a", "language=eng", "lecture.mp4"),
    ],
    input=sound.astype("<f4").tobytes(),
    check=True,
)
