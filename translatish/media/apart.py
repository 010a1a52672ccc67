"""Reading media in another process, so that a file which crashes or hangs FFmpeg fails alone."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import av

from translatish.errors import InputError
from translatish.files import label
from translatish.media.clips import Clip
from translatish.media.decode import Sound, duration, open_sound

_STALL = 120  # seconds without a block of sound
_MOST_BYTES = 4 << 30
_OWN_STREAMS = "/dev/stdin", "/dev/fd/", "/proc/"  # these names mean other files in a child
_ITEM, _END, _FAULT = range(3)

_idle: list[subprocess.Popen[bytes]] = []


def apart[T](read: Callable[[Clip], Iterator[T]], clip: Clip) -> Generator[T]:
    """What `read` gives, which must be a module's own function. A pipe is read in this process."""
    if clip.data or not Path(clip.path).is_file() or clip.path.startswith(_OWN_STREAMS):
        yield from read(clip)
        return
    worker, kind = _worker(), _ITEM
    try:
        assert worker.stdin
        with suppress(OSError):  # if it has just died, reading tells of that
            pickle.dump(
                (read, clip._replace(path=str(Path(clip.path).absolute()), source=clip.name)),
                worker.stdin,
            )
            worker.stdin.flush()
        while kind == _ITEM:
            kind, value = _answer(worker, clip)
            if kind == _ITEM:
                yield value
    finally:
        if kind == _ITEM:
            worker.kill()
        else:
            _idle.append(worker)
    if kind == _FAULT:
        raise InputError(label(clip.name), value)


@contextmanager
def open_sound_apart(clip: Clip) -> Iterator[Sound]:
    with closing(apart(_sound, clip)) as parts:
        yield Sound(next(parts), parts)


def duration_apart(clip: Clip) -> float:
    with suppress(InputError):
        return sum(apart(_duration, clip))
    return 0.0


def _sound(clip: Clip) -> Iterator[Any]:
    with open_sound(clip) as sound:
        yield sound.start
        yield from sound.blocks


def _duration(clip: Clip) -> Iterator[float]:
    yield duration(clip)


def _worker() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            pass
        return worker
    paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | paths,
        start_new_session=True,  # Ctrl-C is for the parent
    )


def _answer(worker: subprocess.Popen[bytes], clip: Clip) -> tuple[int, Any]:
    seconds = float(os.environ.get("TRANSLATISH_STALL") or _STALL)
    stalled = threading.Event()

    def give_up() -> None:
        stalled.set()
        worker.kill()

    watchdog = threading.Timer(seconds, give_up)
    watchdog.daemon = True
    watchdog.start()
    try:
        assert worker.stdout
        answer: tuple[int, Any] = pickle.load(worker.stdout)
    except (EOFError, pickle.UnpicklingError) as error:
        cause = f"hung on it for {seconds:g} s" if stalled.is_set() else "crashed on it"
        raise InputError(label(clip.name), f"the decoder {cause}") from error
    finally:
        watchdog.cancel()
    return answer


def serve() -> None:
    """The other process. It ends with its parent, even while it is stuck."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    requests: SimpleQueue[tuple[Callable[[Clip], Iterator[object]], Clip]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def send(kind: int, value: object = None) -> None:
        pickle.dump((kind, value), sys.stdout.buffer)
        sys.stdout.buffer.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        read, clip = requests.get()
        try:
            for item in read(clip):
                send(_ITEM, item)
            send(_END)
        except InputError as error:
            send(_FAULT, error.cause)
        except av.FFmpegError as error:
            send(_FAULT, f"it is damaged ({error.strerror})")
        except Exception as error:
            send(_FAULT, f"it cannot be decoded ({error!r})")
