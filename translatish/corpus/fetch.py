"""Getting the files that a manifest lists, checked against their SHA-256."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from translatish.errors import InputError
from translatish.files import StrPath, cache_dir, read_text, replacing
from translatish.models.download import download, sha256

type _Checksum = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    """A `copy` is the file's place in a stand-in folder, perhaps in another format."""

    about: str
    licence: str
    sha256: _Checksum
    address: Annotated[str, msgspec.Meta(pattern="^https?://")] | None = None
    copy: str | None = None
    copy_sha256: _Checksum | None = None


def fetch(manifest: StrPath, names: Sequence[str] = (), folder: StrPath = "") -> Iterator[Path]:
    """Where each file now is: in the cache, or with `folder` in that, and nothing is downloaded."""
    try:
        entries = msgspec.convert(tomllib.loads("".join(read_text(manifest))), dict[str, Entry])
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(manifest, error) from error
    for name in set(names) - set(entries):
        raise InputError(manifest, f"no file is called {name}; it has {', '.join(entries)}")
    for name in names or entries:
        entry = entries[name]
        own_name = PurePosixPath(urlsplit(entry.address or name).path).name
        if folder:
            path = Path(folder, entry.copy or own_name)
            _check(path, entry.copy_sha256 or entry.sha256, path)
        elif not entry.address:
            raise InputError(manifest, f"{name} has no address; --from names a folder that has it")
        elif not (path := cache_dir("corpora", entry.sha256[:16], own_name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                try:
                    download(entry.address, draft)
                except OSError as error:
                    raise InputError(entry.address, error) from error
                _check(draft, entry.sha256, entry.address)
        yield path


def _check(path: Path, wanted: str, name: object) -> None:
    if sha256(path) != wanted:
        raise InputError(name, "its checksum is not the manifest's")
