"""What a batch is asked to do."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from translatish.batch.ledger import digest
from translatish.files import StrPath, read_chunks
from translatish.models import catalogue
from translatish.models.folder import fingerprint
from translatish.quality import DEFAULT_QUALITY


@dataclass(frozen=True, kw_only=True)
class Options:
    """The fields are the `translatish` command's options. `shard` is (I, N)."""

    out_dir: StrPath | None = None
    root: StrPath | None = None
    formats: Sequence[str] = ("srt",)
    english: bool = False
    summary: bool = False
    dub: bool = False
    voice: str = catalogue.VOICE
    from_subtitles: bool = False
    force: bool = False
    shard: tuple[int, int] | None = None
    log: StrPath | None = None
    quality: str = DEFAULT_QUALITY
    asr_model: StrPath | None = None
    mt_model: StrPath = catalogue.TRANSLATOR
    target: str | None = None
    glossary: StrPath | None = None
    memory: StrPath | None = None
    speaker: str | None = None
    digits: str = "ascii"
    prompt: str | None = None
    threads: int | None = None
    device: str = "auto"

    @cached_property
    def settings(self) -> dict[str, object]:
        """All of them that an output depends on."""
        return {
            "quality": self.quality,
            "prompt": self.prompt,
            "asr_model": self.asr_model and _model(self.asr_model),
            "mt_model": _model(self.mt_model),
            "glossary": self.glossary and _content(self.glossary),
            "memory": self.memory and _content(self.memory),
            "speaker": self.speaker,
            "digits": self.digits,
        }


def _model(given: StrPath) -> str:
    """A folder that was trained again is another model."""
    is_folder = given != catalogue.TRANSLATOR and Path(given).is_dir()
    return fingerprint(Path(given)) if is_folder else os.fspath(given)


def _content(path: StrPath) -> str:
    if Path(path).exists() and not Path(path).is_file():
        return os.urandom(8).hex()  # reading a pipe would use it up
    return digest(b"".join(read_chunks(path)))
