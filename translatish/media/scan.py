"""Finding the audio and video files in a folder tree."""

import os
from collections.abc import Iterator

from translatish.errors import InputError, OnError

_SUFFIXES = """3g2 3gp aac ac3 aif aiff amr asf avi caf f4v flac flv m2ts m4a m4b m4v mka mkv mov
    mp2 mp3 mp4 mpeg mpg mts mxf oga ogg ogv opus rm rmvb ts vob wav weba webm wma wmv"""
_MEDIA = frozenset(_SUFFIXES.split())


def scan(folder: str, on_error: OnError) -> Iterator[tuple[str, str]]:
    """Each file, and the subfolder that it is in, in name order.

    Hidden files are left out, and so are our own subtitled copies.
    """
    for here, folders, names in os.walk(
        folder, onerror=lambda e: on_error(InputError(e.filename, e))
    ):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        parts = {name: name.rpartition(".") for name in sorted(names) if name[0] != "."}
        media = {
            name: stem for name, (stem, _, kind) in parts.items() if stem and kind.lower() in _MEDIA
        }
        copies, inside = {f"{stem}.hi" for stem in media.values()}, os.path.relpath(here, folder)
        here = "" if (here := os.path.normpath(here) if ".." not in here else here) == "." else here
        for name, stem in media.items():
            if stem not in copies:
                yield os.path.join(here, name), "" if inside == "." else inside
