"""The model cache. An entry is built aside, under a lock, and renamed in whole."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from translatish.drafts import drafting
from translatish.errors import TranslatishError
from translatish.files import StrPath, cache_dir
from translatish.models import catalogue
from translatish.models.folder import BUNDLED, CONFIG, ModelFolder, fingerprint
from translatish.tables import aligned

LAYOUT = "v1"  # of the cache; a new converter that cannot read old entries takes a new one
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


class Status(NamedTuple):
    name: str
    job: str
    state: str
    download_mb: int | None
    disk_mb: int
    licence: str


def root() -> Path:
    return cache_dir("models", LAYOUT)


def location(name: str) -> Path:
    """Where the named model is, or would be."""
    if name in catalogue.BUNDLED:
        return BUNDLED / name
    if name not in catalogue.CATALOGUE and not _HUB_NAME.fullmatch(name):
        raise TranslatishError(f"{name}: no such model or folder; see `ts-models list`")
    return root() / name.replace("/", "--")


def get(name: str) -> Path:
    """The named model's folder, downloaded first if the cache lacks it."""

    def build(target: Path, scratch: Path) -> None:
        from translatish.models import download

        download.SPECIAL.get(name, partial(download.download_from_hub, name))(target, scratch)

    folder = location(name)
    remedy = f"; run `ts-models get {name}` on a connected machine and copy its folder to {folder}"
    return _ensure(folder, build, f"cannot download {name}", remedy)


def whisper(model: StrPath) -> Path:
    """A CTranslate2 Whisper folder, from a hub name or a folder in either layout."""
    source = Path(model)
    if not source.is_dir():
        return get(os.fspath(model))
    if (source / "model.bin").exists():
        return source

    def build(target: Path, scratch: Path) -> None:
        from translatish.models.convert_whisper import convert_whisper

        convert_whisper(source, target)

    return _ensure(_converted(source), build, f"{source}: cannot convert this as a Whisper model")


def translator(model: StrPath) -> ModelFolder:
    """A translation model, by name or folder."""
    bundled = model == catalogue.TRANSLATOR
    return ModelFolder.open(location(catalogue.TRANSLATOR) if bundled else Path(model))


def foreign(model: StrPath) -> Path | None:
    """The CTranslate2 folder of a translator that is not in our format; None for one that is."""
    source = Path(model)
    if model == catalogue.TRANSLATOR or (
        not source.is_dir() and not _HUB_NAME.fullmatch(str(model))
    ):
        return None
    if not source.is_dir():  # a name under a folder that exists is a mistyped path
        return None if source.parent.is_dir() else get(str(model))
    if (source / "model.bin").exists():
        return source
    if not (source / CONFIG).is_file() or b'"model_type"' not in (source / CONFIG).read_bytes():
        return None

    def build(target: Path, scratch: Path) -> None:
        from translatish.models.convert_foreign import convert_foreign

        convert_foreign(source, target)

    return _ensure(_converted(source), build, f"{source}: cannot convert this model")


def compiled(model: ModelFolder) -> Path:
    """A Transformer's CTranslate2 form."""

    def build(target: Path, scratch: Path) -> None:
        from translatish.models.convert_transformer import convert_transformer

        convert_transformer(model, target)

    return _ensure(_converted(model.path), build, f"{model.path}: cannot convert this model")


def remove(name: str) -> None:
    if name in catalogue.BUNDLED:
        raise TranslatishError(f"{name} is part of the package and cannot be removed")
    folder = location(name)
    if not folder.is_dir():
        raise TranslatishError(f"{name} is not installed")
    with _workshop(folder) as workshop:
        folder.rename(workshop / "removed")


def statuses() -> Iterator[Status]:
    """Every model of the catalogue, then whatever else is in the cache."""
    cached = sorted(root().glob("[!.]*--*"))
    names = [*catalogue.CATALOGUE, *(folder.name.replace("--", "/", 1) for folder in cached)]
    for name in dict.fromkeys(names):
        folder = location(name)
        job = "translation" if any(folder.glob("s*_vocabulary.*")) else "recognition"
        job = "converted copy" if name.startswith("local/") else job
        entry = catalogue.CATALOGUE.get(name, catalogue.Entry(job, None, "see its card"))
        state = "bundled" if folder.parent == BUNDLED else "cached" if folder.is_dir() else "absent"
        size = sum(file.stat().st_size for file in folder.rglob("*"))
        yield Status(name, entry.job, state, entry.download_mb, round(size / 1e6), entry.licence)


def table(rows: Iterable[Status]) -> str:
    cells = [("NAME", "JOB", "STATE", "DOWNLOAD", "ON DISK", "LICENCE")]
    for name, job, state, *sizes, licence in rows:
        download, disk = (f"{size} MB" if size else "-" for size in sizes)
        cells.append((name, job, state, download, disk, licence))
    return "\n".join(aligned(cells))


def _converted(source: Path) -> Path:
    name = re.sub(r"[^A-Za-z0-9.]+", "-", source.resolve().name)
    return location(f"local/{name.strip('-.') or 'model'}-{fingerprint(source)}")


def _ensure(
    folder: Path, build: Callable[[Path, Path], None], failure: str, remedy: str = ""
) -> Path:
    if folder.is_dir():
        return folder
    with _workshop(folder) as workshop:
        if not folder.is_dir():  # another process may have built it while we waited
            target, scratch = workshop / "model", workshop / "scratch"
            target.mkdir()
            scratch.mkdir()
            try:
                build(target, scratch)
            except TranslatishError:
                raise
            except Exception as error:  # hub, pip and converters each raise kinds of their own
                raise TranslatishError(f"{failure} ({_root_cause(error)}){remedy}") from error
            for file in filter(Path.is_file, target.rglob("*")):
                with file.open("r+b") as written:
                    os.fsync(written.fileno())
            target.rename(folder)
    return folder


def _root_cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return "pip could not fetch it" if hasattr(error, "cmd") else str(error).split("\n")[0][:200]


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """An empty folder beside a cache entry, held by one process at a time."""
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    workshop = folder.with_name(f".{folder.name}.part")
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        shutil.rmtree(workshop, ignore_errors=True)  # what a killed run left
        with drafting(workshop):
            workshop.mkdir()
            yield workshop
