"""eSpeak NG: the phonemes of Hindi text, and a small quick voice."""

import re
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from translatish.errors import TranslatishError, program
from translatish.voice.clips import RATE, AudioSegment, Samples, finished

_WORDS_A_MINUTE = 160
_LANGUAGE_MARK = re.compile(r"\([a-z^-]+\)")


class Utterance(NamedTuple):
    seconds: float  # at its natural rate
    say: Callable[[float], Samples]  # from how many times as fast


def _run(text: str, *options: str) -> bytes:
    command = [program("espeak-ng"), "-v", "hi", "-b", "1", "--stdin", *options]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    if done.returncode:
        raise TranslatishError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def phonemes(clause: str) -> str:
    """IPA, with ^ between the letters of one sound."""
    return " ".join(_LANGUAGE_MARK.sub("", _run(clause, "-q", "--ipa", "--tie=^").decode()).split())


class Espeak:
    def prepare(self, text: str) -> Utterance:
        def say(rate: float) -> Samples:
            wav = _run(text, "--stdout", "-s", str(int(_WORDS_A_MINUTE * rate)))
            return finished(AudioSegment(wav))

        natural = say(1)
        return Utterance(len(natural) / RATE, lambda rate: natural if rate == 1 else say(rate))
