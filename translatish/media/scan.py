"""Finding the audio and video files in a folder tree."""

from collections.abc import Iterator
from pathlib import Path

from translatish.errors import InputError, OnError

_SUFFIXES = """3g2 3gp aac ac3 aif aiff amr asf avi caf f4v flac flv m2ts m4a m4b m4v mka mkv mov
    mp2 mp3 mp4 mpeg mpg mts mxf oga ogg ogv opus rm rmvb ts vob wav weba webm wma wmv"""
_MEDIA = frozenset(f".{suffix}" for suffix in _SUFFIXES.split())


def scan(folder: Path, on_error: OnError) -> Iterator[Path]:
    """In name order. Hidden files are left out, and so are our own subtitled copies."""
    for here, folders, names in folder.walk(on_error=lambda e: on_error(InputError(e.filename, e))):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        media = [Path(name) for name in sorted(names) if Path(name).suffix.lower() in _MEDIA]
        copies = {f"{name.stem}.hi" for name in media}
        yield from (here / n for n in media if n.stem not in copies and n.name[0] != ".")
