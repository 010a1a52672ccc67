"""Naming each input's output so that no two inputs share one."""

import hashlib
import os
from pathlib import Path

from translatish.files import STDIO, StrPath


class Namer:
    """Outputs go beside their source, or into `out_dir`."""

    def __init__(self, out_dir: StrPath | None) -> None:
        self._out_dir = out_dir
        self._owners: dict[str, str] = {}

    def candidates(self, source: str, inside: StrPath = "") -> list[Path]:
        """Paths to add a suffix to, plainest first: `a`, `a.mkv`, `x-a.mkv`, `a-1f2e3d4c`."""
        path = Path("stdin" if source == STDIO else source)
        folder = path.parent if self._out_dir is None else Path(self._out_dir, inside)
        digest = hashlib.sha256(os.fsencode(path.absolute())).hexdigest()[:8]
        parent = path.absolute().parent.name
        names = path.stem, path.name, f"{parent}-{path.name}", f"{path.stem}-{digest}"
        return [folder / name for name in names]

    def claim(self, stem: Path, source: str) -> bool:
        """Whether `source` may use `stem`. Case is ignored, as Windows and macOS ignore it."""
        owner = os.path.abspath(source)  # noqa: PTH100
        return self._owners.setdefault(str(stem.absolute()).casefold(), owner) == owner

    def stem(self, source: str) -> Path:
        return next(stem for stem in self.candidates(source) if self.claim(stem, source))
