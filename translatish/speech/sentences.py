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
        self._last = ""

    def add(self, words: list[Word], final: bool) -> list[Timed]:
        held, done = self._held, []
        if words:
            words = [self._opening(words[0]), *words[1:]]
            self._last = words[-1].text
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

    def _opening(self, word: Word) -> Word:
        """Whisper closes each window with a full stop, and may open the next with no capital."""
        if not word.text[0].islower():
            return word
        held = self._held
        if held and word.start - held[-1].end < _BREATH and self._last.endswith("."):
            held[-1] = held[-1]._replace(text=self._last.rstrip(".") or self._last)  # it ran on
            return word
        capital = word.text[0].upper() + word.text[1:] if word.text.islower() else word.text
        opens = not self._last or ends_sentence(self._last, capital)
        return word._replace(text=capital) if opens else word

    def _take(self, count: int) -> Timed:
        words, self._held[:count] = self._held[:count], []
        text = " ".join(word.text for word in words)
        return Timed(self._source, round(words[0].start, 3), round(words[-1].end, 3), text)
