"""The `--log` file: a line of JSON for each input."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from translatish.errors import InputError, OnError, blaming, reporting
from translatish.files import StrPath


class Log:
    """Each line is one write to the end of the file, so several runs may share it."""

    def __init__(self, path: StrPath | None, on_error: OnError) -> None:
        self._path, self._on_error = path, on_error
        with blaming(path):
            self._file = Path(path).open("ab", buffering=0) if path else None  # noqa: SIM115

    def close(self) -> None:
        if self._file:
            self._file.close()

    def note(
        self,
        source: str,
        status: str,
        cause: str | None = None,
        *,
        duration: float | None = None,
        seconds: float = 0.0,
        outputs: Sequence[str] = (),
    ) -> None:
        if (file := self._file) and not file.closed:
            time = datetime.now().astimezone().isoformat(timespec="seconds")
            entry = {"time": time, "source": source, "status": status, "cause": cause}
            figures = {"duration": duration and round(duration, 3), "seconds": round(seconds, 3)}
            line = json.dumps(entry | figures | {"outputs": outputs}, ensure_ascii=False)
            with reporting(self._give_up), blaming(self._path):
                file.write(f"{line}\n".encode(errors="backslashreplace"))

    def failed(self, source: str, error: InputError, **facts: Any) -> None:
        self.note(source, "failed", error.cause if error.source == source else str(error), **facts)
        self._on_error(error)

    def _give_up(self, error: InputError) -> None:
        """The work matters more than its log."""
        self._file = None
        self._on_error(error)
