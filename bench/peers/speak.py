"""python speak.py FOLDER < LINES: a WAV file for each line, in a synthetic English voice."""

import sys
import wave
from pathlib import Path

from huggingface_hub import hf_hub_download
from piper_tts import PiperVoice

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PAUSE = 0.4  # seconds after each sentence

files = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
voice = PiperVoice.load(*files)
for number, line in enumerate(sys.stdin):
    if not (path := Path(sys.argv[1], f"{number:04}.wav")).exists():
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, rate := voice.config.sample_rate, 0, "NONE", ""))
            for sentence in line.rstrip().split("\t"):
                for chunk in voice.synthesize(sentence):
                    file.writeframes(chunk.audio_int16_bytes + bytes(2 * int(PAUSE * rate)))
