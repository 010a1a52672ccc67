"""The folder of a run or a grid: whose it is, and whether it may be written."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from typing import Any

from filelock import FileLock, Timeout

from translatish.errors import InputError
from translatish.files import write_text

FORMAT = 1
RUN, SUMMARY, GRID, LEADERBOARD = "run.json", "summary.json", "grid.json", "leaderboard.json"
_LOCK = ".lock"
# The mark of a finished run goes first, and the mark of a run last.
_OURS = f"""{SUMMARY} config.json checkpoint.safetensors best.safetensors average.safetensors
    log.jsonl README.md source.json source.model target.json target.model test.tsv test.greedy.txt
    test.beam.txt back.tsv hub reverse {RUN}"""


def read_json(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        content = json.loads(path.read_bytes()) if path.exists() else {"format": FORMAT}
        if content.pop("format") > FORMAT:
            raise InputError(path, "it needs a newer Translatish")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(path, "the file is damaged") from error
    return dict(content)


def write_json(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT} | content, indent=1, ensure_ascii=False)
    write_text(path, [text, "\n"])


@contextmanager
def holding(folder: Path, mark: str) -> Iterator[None]:
    """For one process at a time, and only if the folder is empty or has the file `mark`."""
    if not (folder / mark).exists() and any(folder.glob("[!.]*")):
        raise InputError(folder, "it holds other files; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise InputError(folder, "another ts-train is working there") from error
    with lock:
        yield


def must_clear(folder: Path, identity: dict[str, Any], force: bool) -> bool:
    """False for an unfinished run of the same job, which goes on. Any other needs `force`."""
    earlier, finished = read_json(folder / RUN), (folder / SUMMARY).exists()
    if earlier == identity and not finished:
        return False
    if earlier and not force:
        what = "a finished run" if finished else "an unfinished run of other settings or text"
        raise InputError(folder, f"it holds {what}; --force replaces it")
    return True


def clear(folder: Path) -> None:
    """Whatever else the user has put there stays."""
    for path in map(folder.joinpath, _OURS.split()):
        if path.is_dir():
            rmtree(path)
        else:
            path.unlink(missing_ok=True)
