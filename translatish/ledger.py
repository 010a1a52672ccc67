"""A record beside each output of what it was made from, so that a person's work is never lost."""

import hashlib
import json
import os
from enum import Enum, auto
from pathlib import Path
from typing import Any

from translatish.errors import InputError
from translatish.files import write_text
from translatish.media.clips import Clip

FORMAT = 1
FOLDER = ".translatish"


class State(Enum):
    DUE = auto()  # absent, or ours and out of date
    DONE = auto()  # made from this very source and these settings, perhaps edited since
    PRECIOUS = auto()  # out of date, but a person wrote or edited it
    ANOTHERS = auto()  # made from another file, which is still there


class Output:
    def __init__(self, path: Path, clip: Clip, settings: dict[str, Any]) -> None:
        self.path, self._record = path, path.parent / FOLDER / path.name
        self._source = Path(clip.name).resolve()
        stat = Path(clip.path).stat() if not clip.data and Path(clip.path).is_file() else None
        self._recipe = stat and {"size": stat.st_size, "mtime_ns": stat.st_mtime_ns, **settings}

    def state(self) -> State:
        if not self.path.exists():
            return State.DUE
        record, found = self._read(), digest(self.path.read_bytes())
        owner = self.path.parent.resolve() / record.get("source", "")
        if owner.is_file() and owner.resolve() != self._source:
            return State.ANOTHERS
        if found == record.get("replaces") != record.get("sha256"):
            return State.DUE  # a run was killed between the record and the output
        if self._recipe and record.get("recipe") == self._recipe:
            return State.DONE
        return State.DUE if found == record.get("sha256") else State.PRECIOUS

    def write(self, text: str, *, whole: bool) -> None:
        """An output that is not `whole` is made again by the next run."""
        folder = self.path.parent.resolve()
        same_drive = self._source.anchor == folder.anchor
        record = {
            "format": FORMAT,
            "source": os.path.relpath(self._source, folder) if same_drive else str(self._source),
            "recipe": self._recipe if whole else None,
            "sha256": digest(text.encode()),
            "replaces": digest(self.path.read_bytes()) if self.path.exists() else None,
        }
        self._record.parent.mkdir(parents=True, exist_ok=True)
        write_text(self._record, [json.dumps(record)])
        write_text(self.path, [text])

    def _read(self) -> dict[str, Any]:
        try:
            record: dict[str, Any] = json.loads(self._record.read_bytes())
            if record["format"] > FORMAT:
                raise InputError(self._record, "written by a newer Translatish")
        except FileNotFoundError, ValueError, KeyError, TypeError:
            return {}
        return record


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
