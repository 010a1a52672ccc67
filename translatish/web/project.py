"""One uploaded recording with its lines, as it is kept in the user's data folder."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from translatish.errors import InputError, TranslatishError
from translatish.files import replacing
from translatish.lines import Timed
from translatish.media.clips import Clip
from translatish.media.decode import MAX_HOURS

FORMAT = 1
FILE = "project.json"

type State = Literal["queued", "working", "done", "failed", "cancelled"]
Time = Annotated[float, msgspec.Meta(ge=0, le=MAX_HOURS * 3600)]
Text = Annotated[str, msgspec.Meta(max_length=5000)]


class Line(msgspec.Struct):
    id: int
    start: float
    end: float
    english: str
    hindi: str
    score: float = 1.0
    edited: bool = False  # a person wrote its Hindi

    def timed(self, source: str, translated: bool = True) -> Timed:
        texts = (self.hindi, (self.english,)) if translated else (self.english, ())
        return Timed(source, self.start, self.end, *texts)


class Change(msgspec.Struct, forbid_unknown_fields=True):
    start: Time | None = None
    end: Time | None = None
    english: Text | None = None
    hindi: Text | None = None


class Stored(msgspec.Struct):
    name: str
    media: str  # its file in the folder
    format: int = FORMAT
    state: State = "queued"
    error: str = ""
    duration: float = 0.0
    heard: float = 0.0  # where the last recognised sentence ends
    next_id: int = 1
    revision: int = 0  # rises with each edit
    lines: list[Line] = []
    exports: dict[str, int] = {}  # the revision that each was made from


class Project:
    def __init__(self, folder: Path, stored: Stored) -> None:
        self.folder, self.stored, self.id = folder, stored, folder.name
        self.lock = threading.RLock()

    @classmethod
    def open(cls, folder: Path) -> Self:
        try:
            stored = msgspec.json.decode((folder / FILE).read_bytes(), type=Stored)
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(folder / FILE, error) from error
        if stored.format > FORMAT:
            raise InputError(folder, f"format {stored.format} needs a newer Translatish")
        return cls(folder, stored)

    @property
    def clip(self) -> Clip:
        return Clip(str(self.folder / self.stored.media), source=self.stored.name)

    def timed(self, translated: bool = True) -> list[Timed]:
        with self.lock:
            return [line.timed(self.stored.name, translated) for line in self.stored.lines]

    @contextmanager
    def changing(self) -> Iterator[Stored]:
        """The change is on disk when the block ends."""
        with self.lock:
            yield self.stored
            self.stored.lines.sort(key=lambda line: line.start)
            with replacing(self.folder / FILE) as draft:
                draft.write_bytes(msgspec.json.encode(self.stored))

    def new_line(self, start: float, end: float, english: str, hindi: str, score: float) -> Line:
        self.stored.next_id += 1
        self.stored.lines.append(
            line := Line(self.stored.next_id - 1, start, end, english, hindi, score)
        )
        return line

    def edit(self, id: int, change: Change, translate: Callable[[str], tuple[str, float]]) -> None:
        """New English is translated again, unless Hindi comes with it."""
        english, hindi = (t and " ".join(t.split()) for t in (change.english, change.hindi))
        again = english is not None and hindi is None and english != self._line(id).english
        made = translate(english or "") if again else None
        with self._editing():
            line = self._line(id)
            start = line.start if change.start is None else round(change.start, 3)
            end = line.end if change.end is None else round(change.end, 3)
            if end <= start and (start, end) != (line.start, line.end):
                raise TranslatishError("a line must end after it starts")
            line.start, line.end = start, end
            line.english = line.english if english is None else english
            if made:
                (line.hindi, line.score), line.edited = made, False
            elif hindi is not None and hindi != line.hindi:
                line.hindi, line.edited = hindi, True

    def split(self, id: int, english: int | None, hindi: int | None) -> None:
        """Before so many words of each side. A side that is not given divides in proportion."""
        with self._editing():
            line = self._line(id)
            sides, counts = (line.english.split(), line.hindi.split()), (english, hindi)
            given = (
                n / max(1, len(words))
                for words, n in zip(sides, counts, strict=True)
                if n is not None
            )
            if not 0 < (share := next(given, 0.5)) < 1 or max(map(len, sides)) < 2:
                raise TranslatishError("a line can be split only between two of its words")
            cuts = [
                max(1, round(share * len(w))) if n is None else n
                for w, n in zip(sides, counts, strict=True)
            ]
            heads = [" ".join(words[:cut]) for words, cut in zip(sides, cuts, strict=True)]
            tails = [" ".join(words[cut:]) for words, cut in zip(sides, cuts, strict=True)]
            middle = round(line.start + share * (line.end - line.start), 3)
            self.new_line(middle, line.end, tails[0], tails[1], line.score).edited = line.edited
            line.end, (line.english, line.hindi) = middle, heads

    def merge(self, id: int) -> None:
        """With the line after it."""
        with self._editing():
            lines = self.stored.lines
            if (line := self._line(id)) is lines[-1]:
                raise TranslatishError("no line follows this one")
            after = lines.pop(lines.index(line) + 1)
            line.english = f"{line.english} {after.english}".strip()
            line.hindi = f"{line.hindi} {after.hindi}".strip()
            line.end, line.score = max(line.end, after.end), min(line.score, after.score)
            line.edited |= after.edited

    @contextmanager
    def _editing(self) -> Iterator[None]:
        with self.changing() as stored:
            yield
            stored.revision += 1

    def _line(self, id: int) -> Line:
        if not (line := next((line for line in self.stored.lines if line.id == id), None)):
            raise LookupError("there is no such line")
        return line
