"""Naming each input's output so that no two inputs share one."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from translatish.files import STDIO, StrPath

VIDEO_SUFFIXES = ".mp4", ".m4v", ".mov", ".mkv", ".webm"  # that can take another track


def video_suffix(source: StrPath) -> str:
    """For a copy with another track."""
    own = os.path.splitext(source)[1]
    return own if own.lower() in VIDEO_SUFFIXES else ".mkv"


class Namer:
    """Outputs go beside their source, or into `out_dir`."""

    def __init__(self, out_dir: StrPath | None) -> None:
        self._out_dir = out_dir
        self._owners: dict[str, str] = {}

    def folder(self, source: str, inside: str = "") -> str:
        return (
            os.path.dirname(source)
            if self._out_dir is None
            else os.path.join(self._out_dir, inside)
        )

    def candidates(self, source: str, inside: str = "") -> Iterator[str]:
        """Paths to add a suffix to, plainest first: `a`, `a.mkv`, `x-a.mkv`, `a-1f2e3d4c`."""
        folder, name = (
            self.folder(source, inside),
            os.path.basename("stdin" if source == STDIO else source),
        )
        yield os.path.join(folder, stem := os.path.splitext(name)[0])
        yield os.path.join(folder, name)
        path = Path(source).absolute()
        yield os.path.join(folder, f"{path.parent.name}-{name}")
        yield os.path.join(folder, f"{stem}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}")

    def claim(self, stem: str, source: str) -> bool:
        """Whether `source` may use `stem`. Case is ignored, as Windows and macOS ignore it."""
        owner = os.path.abspath(source)
        return self._owners.setdefault(os.path.abspath(stem).casefold(), owner) == owner

    def stem(self, source: str) -> Path:
        return Path(next(stem for stem in self.candidates(source) if self.claim(stem, source)))
