"""What has been heard of a recording, kept on disk so that it is not lost with a killed run."""

import json
import os
from contextlib import suppress
from pathlib import Path

from translatish.speech.listener import Passage
from translatish.speech.sentences import Word

FORMAT = 1


class Journal:
    """A line for each window. Windows depend on the sound alone, so their numbers name them.

    `recipe` says what was heard, and how; a file that says otherwise is started afresh.
    """

    def __init__(self, path: Path, recipe: object) -> None:
        self._path, self._head = path, json.dumps([FORMAT, recipe])
        self.known: dict[int, Passage] = {}
        with suppress(OSError):
            head, *lines = path.read_text("ascii", "replace").split("\n")
            for line in lines if head == self._head else ():
                with suppress(ValueError, TypeError):  # torn by a crash
                    number, words, english, foreign = json.loads(line)
                    self.known[number] = Passage([Word(*word) for word in words], english, foreign)
        self._begun = bool(self.known)

    def add(self, number: int, passage: Passage) -> None:
        """On a full disk the work goes on, unrecorded."""
        start = "" if self._begun else self._head
        mode = "a" if self._begun else "w"
        with suppress(OSError), open(self._path, mode, opener=_private) as file:
            file.write(f"{start}\n{json.dumps([number, *passage])}")
            self._begun = True


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
