"""A record beside each output of what it was made from, so that a person's work is never lost.

Paths are strings here: pathlib would take most of the time of a run that finds nothing to do.
"""

import hashlib
import json
import os
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from translatish.errors import InputError
from translatish.files import write_text

FORMAT = 1
FOLDER = ".translatish"


class State(Enum):
    DUE = auto()  # absent, or ours and out of date
    DONE = auto()  # made from this very source and these settings, perhaps edited since
    PRECIOUS = auto()  # out of date, but a person wrote or edited it
    ANOTHERS = auto()  # made from another file, which is still there


class Output(NamedTuple):
    path: str
    source: str  # as seen from the output's folder, so that both may move together
    recipe: dict[str, Any] | None  # None for a stream, which is never the same twice

    def state(self) -> State:
        if not os.path.exists(self.path):
            return State.DUE
        record = _read(self.path)
        if (owner := record.get("source", self.source)) != self.source:
            folder = os.path.realpath(os.path.dirname(self.path))
            theirs, ours = (os.path.realpath(os.path.join(folder, s)) for s in (owner, self.source))
            if theirs != ours and os.path.isfile(theirs):
                return State.ANOTHERS
        replaces, made = record.get("replaces"), record.get("sha256")
        if replaces and made != replaces == _digest_of(self.path):
            return State.DUE  # a run was killed between the record and the output
        if self.recipe and record.get("recipe") == self.recipe:
            return State.DONE
        return State.DUE if made == _digest_of(self.path) else State.PRECIOUS

    def write(self, content: str | Path, *, whole: bool) -> None:
        """Text, or a finished file to move here; under the folder's lock.

        An output that is not `whole` is made again by the next run.
        """
        record = {
            "format": FORMAT,
            "source": self.source,
            "recipe": self.recipe if whole else None,
            "sha256": digest(content.encode()) if isinstance(content, str) else _digest_of(content),
            "replaces": _digest_of(self.path) if os.path.exists(self.path) else None,
        }
        write_text(_record(self.path), [json.dumps(record)], alone=True)
        if isinstance(content, str):
            write_text(self.path, [content], alone=True)
        else:
            content.replace(self.path)
        if record["replaces"]:  # or a person who put the old text back would lose it
            write_text(_record(self.path), [json.dumps(record | {"replaces": None})], alone=True)


def is_unedited(path: str) -> bool:
    """Whether Translatish wrote the file, just as it is."""
    return (made := _read(path).get("sha256")) is not None and made == _digest_of(path)


def is_output(path: str) -> bool:
    return os.path.exists(_record(path))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_of(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _record(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, FOLDER, name)


def _read(path: str) -> dict[str, Any]:
    try:
        with open(_record(path), "rb", buffering=0) as file:
            record: dict[str, Any] = json.loads(file.read().decode())
        if record["format"] > FORMAT:
            raise InputError(_record(path), "written by a newer Translatish")
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return {}
    return record
