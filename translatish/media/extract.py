"""The extraction stage: media in, WAV files out, in a size-capped cache or a folder."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import StrPath, cache_dir, replacing
from translatish.lines import Audio
from translatish.media.apart import open_sound_apart
from translatish.media.clips import Clip, as_clip
from translatish.media.decode import open_sound
from translatish.media.wav import write_wav
from translatish.outputs import Namer

CACHE_MB = 2000  # 17 hours of sound
_STALE_DRAFT = 24 * 3600  # seconds


def extract(
    media: Iterable[StrPath | Clip],
    out_dir: StrPath | None = None,
    *,
    cache_mb: int = CACHE_MB,
    force: bool = False,
    on_error: OnError = fail,
) -> Iterator[Audio]:
    """Decode each input to a 16 kHz mono WAV file. A damaged one gives what is readable."""
    cache = _Cache(cache_mb) if out_dir is None else None
    namer = Namer(out_dir)
    for clip in map(as_clip, media):
        with reporting(on_error):
            target = cache.place(clip) if cache else Path(f"{namer.stem(clip.name)}.wav")
            if cache and target.exists():
                target.touch()
                yield Audio(clip.name, str(target))
                continue
            if target.exists() and not force:
                raise InputError(clip.name, f"{target} exists; --force replaces it")
            target.parent.mkdir(parents=True, exist_ok=True)
            damage = save_wav(clip, target)
            if cache:
                if damage:  # or the next run would take it for whole, and report nothing
                    target = target.replace(target.with_stem(f"{target.stem}-damaged"))
                cache.added(target)
            yield Audio(clip.name, str(target))
            if damage:
                raise damage


def save_wav(clip: Clip, target: StrPath) -> InputError | None:
    """Write atomically. If only a part was readable, that is saved and the error returned."""
    if Path(target).resolve() == Path(clip.path).resolve():
        raise InputError(clip.name, "the output would replace it")
    with open_sound_apart(clip) as sound, replacing(target) as draft, draft.open("wb") as stream:
        try:
            write_wav(sound, stream)
        except InputError as damage:
            if stream.seekable() and not stream.tell():
                raise
            return damage
    return None


def stream_wav(clip: Clip, stream: IO[bytes]) -> None:
    with open_sound(clip) as sound:
        write_wav(sound, stream, rewind=False)  # it may be appended to, or shared


class _Cache:
    """Drops the least recently used files once it is over its cap."""

    def __init__(self, cap_mb: int) -> None:
        self._folder, self._cap = cache_dir("audio"), cap_mb * 10**6
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._size = self._cap  # unknown until the first sweep

    def place(self, clip: Clip) -> Path:
        identity = os.urandom(8).hex()
        if not clip.data and (path := Path(clip.path)).is_file():
            stat = path.stat()
            identity = ascii((path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
        return self._folder / clip.cache_name(hashlib.sha256(identity.encode()).hexdigest())

    def added(self, newest: Path) -> None:
        self._size += newest.stat().st_size
        if self._size <= self._cap:
            return
        files = []
        for file in self._folder.iterdir():
            with suppress(FileNotFoundError):  # another run is sweeping too
                stat = file.stat()
                if file.suffix == ".wav" or stat.st_mtime < time.time() - _STALE_DRAFT:
                    files.append((stat.st_mtime, stat.st_size, file))
        self._size = sum(size for _, size, _ in files)
        for _, size, file in sorted(files):
            if self._size > self._cap and file != newest:
                with suppress(OSError):  # Windows keeps a file that is being read
                    file.unlink()
                self._size -= size
