"""Reading text as it arrives, and writing files whole or not at all."""

import codecs
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any

from translatish.drafts import draft_beside, drafting
from translatish.errors import InputError

type StrPath = str | os.PathLike[str]

STDIO = "-"
CHUNK_BYTES = 1 << 20
MAX_LINE = 1_000_000  # characters
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "compression.zstd"}


def label(path: StrPath) -> str:
    """What to call an input in a message."""
    return "stdin" if path == STDIO else os.fspath(path)


def plain_suffix(path: StrPath) -> str:
    """In lower case, and without that of any compression."""
    return Path(Path(path).stem if _packer(path) else path).suffix.lower()


def _packer(path: StrPath) -> Any:
    module = _PACKERS.get(Path(path).suffix.lower())
    return module and import_module(module).open


def read_chunks(path: StrPath) -> Iterator[bytes]:
    """The bytes of a file or stdin, unpacked as its suffix says, each chunk as it arrives."""
    # Unbuffered, so a read returns what is there, and a waiting thread holds no lock at exit.
    opener = _packer(path) or partial(open, buffering=0, closefd=path != STDIO)
    try:
        with opener(0 if path == STDIO else path, "rb") as stream:
            yield from iter(partial(stream.read, CHUNK_BYTES), b"")
    except Exception as error:  # each unpacker raises kinds of its own
        raise InputError(label(path), error) from error


def open_draft(draft: Path, path: StrPath) -> IO[str]:
    """For writing UTF-8, compressed as the suffix of `path` says."""
    stream: IO[str] = (_packer(path) or open)(draft, "wt", encoding="utf-8", newline="")
    return stream


def read_text(path: StrPath) -> Iterator[str]:
    """The text of a file or stdin, in pieces as they arrive."""
    import chardet

    chunks = read_chunks(path)
    head = next(chunks, b"")
    found = chardet.detect(head, include_encodings=ENCODINGS, max_bytes=CHUNK_BYTES)["encoding"]
    encoding = "utf-8" if found in (None, "ascii") else str(found)
    try:
        for piece in codecs.iterdecode(chain([head], chunks), encoding):
            if "\0" in piece:
                raise InputError(label(path), "not a text file")
            yield piece
    except UnicodeError as error:
        cause = "not a text file" if b"\0\0" in head else f"not all {encoding}; save it as UTF-8"
        raise InputError(label(path), cause) from error


def read_lines(path: StrPath) -> Iterator[str]:
    """The lines of a text file or stdin, without their endings."""
    return split_lines(read_text(path), label(path))


def split_lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    """Only LF and CRLF end a line: a form feed or U+2028 would put parallel files out of step."""
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        if max(map(len, [rest, *lines])) > MAX_LINE:
            raise InputError(name, f"a line is longer than {MAX_LINE:,} characters")
        yield from (line.removesuffix("\r") for line in lines)
    if rest:
        yield rest.removesuffix("\r")


@contextmanager
def replacing(path: StrPath, alone: bool = False) -> Iterator[Path]:
    """Give a draft file that becomes `path` if the block ends well and leaves the draft there.

    A writer that is `alone` in the folder always uses one draft, so a killed run's is cleared.
    """
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a named pipe cannot be replaced
        return
    target = Path(path).resolve()  # write through a link
    draft = target.with_name(".translatish.part") if alone else draft_beside(target)
    try:
        with drafting(draft):
            draft.unlink(missing_ok=True)
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            if draft.exists():
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(os.fspath(path), error) from error


def write_text(path: StrPath, pieces: Iterable[str], alone: bool = False) -> None:
    """Write UTF-8 atomically."""
    with replacing(path, alone) as draft, open_draft(draft, path) as stream:
        stream.writelines(pieces)


def cache_dir(*parts: str) -> Path:
    """A folder in the user's cache; it may not exist yet."""
    import platformdirs

    root = os.environ.get("TRANSLATISH_CACHE") or platformdirs.user_cache_dir("translatish", False)
    return Path(root, *parts).absolute()


def data_dir(*parts: str) -> Path:
    """A folder for what the user has made, which no one should clear; it may not exist yet."""
    import platformdirs

    root = os.environ.get("TRANSLATISH_DATA") or platformdirs.user_data_dir("translatish", False)
    return Path(root, *parts).absolute()
