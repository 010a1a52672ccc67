"""Takes from files, from lists of files, and from a stream."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from translatish.corpus.read import read_table
from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import STDIO, StrPath, label
from translatish.lines import unquote_name
from translatish.media.apart import open_sound_apart
from translatish.media.clips import Clip, Media, as_clip, read_clips
from translatish.media.decode import RATE, Samples
from translatish.media.devices import microphone
from translatish.words.endpoints import fault_of, takes_in
from translatish.words.model import WordModel

MOST_SECONDS = 60


def read_take(clip: Clip) -> Samples:
    with open_sound_apart(clip._replace(end=MOST_SECONDS + 1)) as sound:
        take = np.concatenate([*sound.blocks])
    if len(take) > MOST_SECONDS * RATE:
        raise InputError(
            label(clip.name), f"over {MOST_SECONDS} s; use --live --input for many words"
        )
    return take


def plain_word(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(word.split()))


def listed(
    paths: Sequence[StrPath], on_error: OnError = fail, home: Path = Path()
) -> Iterator[tuple[Samples, str]]:
    """From rows of a path and a word. Words that differ only in case are one."""
    spellings: dict[str, str] = {}
    for path in paths or [STDIO]:
        begun = False
        for number, cells in enumerate(read_table(path), 1):
            row = [cell.strip() for cell in cells if cell.strip()]
            file = home / unquote_name(row[0]) if row else home
            # Above the first take, a row that names no sound file is a title or a header.
            begun |= bool(row[1:]) and (file.is_file() or bool(file.suffix))
            with reporting(on_error):
                if begun and len(row) == 1:
                    raise InputError(label(path), f"line {number} is not a path, a tab and a word")
                if begun and row:
                    if fault := fault_of(take := read_take(Clip(str(file)))):
                        raise InputError(file, fault)
                    word = plain_word(row[1])
                    yield take, spellings.setdefault(word.casefold(), word)


def recognize_files(
    model: WordModel, media: Media, *, guess: bool = False, on_error: OnError = fail
) -> Iterator[str]:
    """One answer for each file. That for a bad one is empty, so the rest stay in step."""
    for clip in map(as_clip, media):
        word = ""
        with reporting(on_error):
            word = model.recognize(read_take(clip), guess=guess)
        yield word


def live(source: str | None) -> Iterator[Samples]:
    """Each utterance from the microphone, or from a file or stdin that stands in for it."""
    if source is None:
        yield from takes_in(microphone())
        return
    for clip in read_clips([source], bare_rate=RATE):
        with open_sound_apart(clip) as sound:
            yield from takes_in(sound.blocks)
