"""Clearing away unfinished files and folders, even when a signal ends the process."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_drafts: set[Path] = set()


def draft_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}.part")


@contextmanager
def drafting(draft: Path) -> Iterator[None]:
    """Whatever is left of the file or folder goes when the block ends, or at `discard_drafts`."""
    _drafts.add(draft)
    try:
        yield
    finally:
        _discard(draft)


def discard_drafts() -> None:
    """For a process that is about to die."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir():  # moved first, so that no other thread can publish half of it
            shutil.rmtree(draft.rename(draft_beside(draft)))
        else:
            draft.unlink()
    _drafts.discard(draft)
