"""Keeping overlapping runs apart. The system frees the locks of a run that dies."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from translatish.batch.ledger import FOLDER, digest
from translatish.batch.plan import Task
from translatish.errors import InputError

_SETTLED = 2.0  # seconds without a change, after which a file is taken to be whole
_PATIENCE = 120  # seconds; a run holds a folder's lock only while it writes one file's outputs


class Claim:
    """The sole right to work on one source, for one folder of outputs."""

    def __init__(self, task: Task) -> None:
        self.task, self.began = task, time.monotonic()
        self._home, key = Path(task.folder, FOLDER), digest(os.fsencode(task.source))[:16]
        (self._home / "work").mkdir(parents=True, exist_ok=True)
        self.journal = self._home / "work" / f"{key}.heard"
        self.scratch = self._home / "work" / f"{key}.making"  # for a video, until it is whole
        self._lock = _lock(self._home / "work" / f"{key}.lock")

    def take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        shutil.rmtree(self.scratch, ignore_errors=True)  # what a killed run left
        return True

    def release(self) -> None:
        if self._lock.is_locked:
            shutil.rmtree(self.scratch, ignore_errors=True)
        self._lock.release()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Two sources may want one name, so a folder's outputs are written one source at a time."""
        try:
            held = _lock(self._home / "work" / "folder.lock").acquire(_PATIENCE)
        except Timeout as error:
            cause = "another run has stopped while writing here"
            raise InputError(self.task.folder or ".", cause) from error
        with held:
            yield


def settle(path: str) -> None:
    """Wait until a file that was written just now has had time to grow."""
    age = time.time() - Path(path).stat().st_mtime
    if abs(age) < _SETTLED:
        time.sleep(_SETTLED - max(0, age))


def _lock(path: Path) -> FileLock:
    return FileLock(path, thread_local=False, fallback_to_soft=False)
