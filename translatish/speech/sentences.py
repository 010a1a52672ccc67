"""Joining timed words into whole sentences, across windows."""

from typing import NamedTuple

from translatish.lines import Timed
from translatish.speech.windows import LONG_PAUSE
from translatish.text import ends_sentence

_MOST_SECONDS = 45.0  # a speaker who never stops still gets cut, at the longest pause
_BREATH = 1.0  # seconds; after a longer pause a full stop is believed at once


class Word(NamedTuple):
    text: str
    start: float
    end: float


class Sentences:
    """Holds a window's last sentence back until the next window shows whether it ended."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._held: list[Word] = []

    def add(self, words: list[Word], final: bool) -> list[Timed]:
        held, done = self._held, []
        if (
            held
            and words
            and words[0].text[0].islower()
            and words[0].start - held[-1].end < _BREATH
        ):
            # Whisper closes each window with a full stop; the lower case says that it ran on.
            held[-1] = held[-1]._replace(text=held[-1].text.rstrip(".") or held[-1].text)
        for word in words:
            if held and (
                ends_sentence(held[-1].text, word.text) or word.start - held[-1].end >= LONG_PAUSE
            ):
                done.append(self._take(len(held)))
            held.append(word)
            if len(held) > 1 and word.end - held[0].start > _MOST_SECONDS:
                places = range(max(1, len(held) // 3), len(held))
                done.append(self._take(max(places, key=lambda i: held[i].start - held[i - 1].end)))
        if final and held:
            done.append(self._take(len(held)))
        # Whisper may start over when the speech ends, and such words get no time at all.
        return [line for line in done if line.end > line.start or " " not in line.text]

    def _take(self, count: int) -> Timed:
        words, self._held[:count] = self._held[:count], []
        text = " ".join(word.text for word in words)
        return Timed(self._source, round(words[0].start, 3), round(words[-1].end, 3), text)
