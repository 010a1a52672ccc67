"""Which files need doing, and where their outputs go. It writes nothing, and loads no model."""

import os
import re
import stat
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from translatish.batch.ledger import Output, State, digest, is_output, is_unedited
from translatish.batch.log import Log
from translatish.batch.options import Options
from translatish.errors import InputError, TranslatishError, blaming
from translatish.media.clips import Clip, Media, as_clip
from translatish.media.scan import scan
from translatish.outputs import Namer, video_suffix
from translatish.translate.engine import target_of

SUMMARY, DUB = "summary.txt", "dub"  # kinds of output, besides the formats
_SIDECAR = re.compile(r"(?i)(.*?)(\.(?:en(?:[-_][a-z]{2})?|eng|english))?\.(?:srt|vtt)", re.DOTALL)


class Task(NamedTuple):
    clip: Clip
    inside: str  # the subfolder of --out-dir
    scanned: bool  # found in a folder, not named outright
    folder: str = ""  # of its outputs
    source: str = ""  # its path from there
    recipe: dict[str, Any] | None = None
    sidecar: str | None = None


class Wanted(NamedTuple):
    output: Output
    kind: str
    translated: bool


class Planner:
    def __init__(self, options: Options, log: Log) -> None:
        self._options, self._log, self._namer = options, log, Namer(options.out_dir)
        self._target = target = target_of(options.mt_model, options.target)
        if options.dub and target != "hi":
            raise TranslatishError("--dub speaks only Hindi")
        self._languages = ({"en": False} if options.english else {}) | {target: True}
        self._settings = options.settings  # now, so that a bad glossary stops the run
        self._between, self._sidecars = cache(_between), cache(_sidecars)

    def tasks(self, media: Media) -> Iterator[Task]:
        """Those that are due. Every shard names every file, so that all agree on the names."""
        seen = set()
        for found in self._found(media):
            name, ours = found.clip.name, self._in_shard(found)
            try:
                with blaming(name):
                    task = self.looked_at(found)
                    due = self.due(task)
            except InputError as error:
                if ours:
                    self._log.failed(name, error)
                continue
            if ours and not due:
                self._log.note(name, "skipped")
            elif ours and due[0].output.path not in seen:
                seen.add(due[0].output.path)
                yield task

    def looked_at(self, task: Task) -> Task:
        """With its source's size and time as they are now."""
        clip, options = task.clip, self._options
        found = None if clip.data else os.stat(clip.path)
        recipe: dict[str, Any] | None = None
        sidecar = None
        if found and stat.S_ISREG(found.st_mode):
            recipe = {"size": found.st_size, "mtime_ns": found.st_mtime_ns, "track": clip.track}
            recipe |= self._settings
        elif task.scanned:
            raise InputError(clip.name, "not an ordinary file")
        home, name = os.path.split(clip.name)
        if recipe and options.from_subtitles:
            sidecar = self._sidecars(home).get(os.path.splitext(name)[0])
            there = os.stat(sidecar) if sidecar else None
            recipe["subtitles"] = [there.st_size, there.st_mtime_ns] if there else True
        folder = self._namer.folder(clip.name, task.inside)
        source = os.path.join(self._between(folder, home), name)
        return Task(clip, task.inside, task.scanned, folder, source, recipe, sidecar)

    def due(self, task: Task) -> list[Wanted]:
        """Its outputs that are to be made, under the plainest name that no other source has."""
        name, options = task.clip.name, self._options
        for stem in self._namer.candidates(name, task.inside):
            wanted = [
                Wanted(Output(path, task.source, task.recipe), kind, translated)
                for kind in dict.fromkeys(options.formats)
                for language, translated in reversed(self._languages.items())
                if not _same(path := f"{stem}.{language}.{kind}", task.sidecar)
            ]
            if options.summary:
                path = f"{stem}.{self._target}.{SUMMARY}"
                wanted.append(Wanted(Output(path, task.source, task.recipe), SUMMARY, True))
            if options.dub:
                recipe = task.recipe and task.recipe | {"voice": options.voice}
                path = f"{stem}.{self._target}{video_suffix(name)}"
                wanted.append(Wanted(Output(path, task.source, recipe), DUB, True))
            states = [one.output.state() for one in wanted]
            if State.ANOTHERS not in states and self._namer.claim(stem, name):
                break
        if options.force:
            return wanted
        if State.PRECIOUS in states:
            path = wanted[states.index(State.PRECIOUS)].output.path
            raise InputError(
                name, f"{path} was written or edited by someone else; --force replaces it"
            )
        return [one for one, state in zip(wanted, states, strict=True) if state is State.DUE]

    def _found(self, media: Media) -> Iterator[Task]:
        for clip in map(as_clip, media):
            if clip.data or not os.path.isdir(clip.path):
                yield Task(clip, self._inside(os.path.dirname(clip.name)), False)
                continue
            top = self._inside(clip.path)
            for path, inside in scan(
                clip.path, lambda error: self._log.failed(error.source, error)
            ):
                if ".hi." in path and is_output(path):  # a dubbed copy, under an --out-dir inside
                    continue
                yield Task(
                    Clip(path, *clip[1:]), os.path.join(top, inside) if inside else top, True
                )

    def _inside(self, folder: str) -> str:
        """A folder that is not under the root is mirrored from the top of its disk."""
        if self._options.root is None:
            return ""
        path, root = (Path(os.path.abspath(p)) for p in (folder, self._options.root))
        return os.sep.join(
            path.relative_to(root if path.is_relative_to(root) else path.anchor).parts
        )

    def _in_shard(self, task: Task) -> bool:
        """By name alone, so that a new file moves no other, and a.mp4 goes with a.mkv."""
        if not self._options.shard:
            return True
        stem = os.path.splitext(os.path.basename(task.clip.name))[0]
        key = os.fsencode(f"{task.inside.replace(os.sep, '/')}/{stem}".casefold())
        number, count = self._options.shard
        return int(digest(key), 16) % count == number % count


def _between(folder: str, home: str) -> str:
    start, end = os.path.realpath(folder), os.path.realpath(home)
    same_drive = os.path.splitdrive(start)[0] == os.path.splitdrive(end)[0]
    return "" if start == end else os.path.relpath(end, start) if same_drive else end


def _sidecars(folder: str) -> dict[str, str]:
    """By stem; one that says it is English comes first. Our own transcripts are not sources."""
    found = filter(None, map(_SIDECAR.fullmatch, sorted(os.listdir(folder or "."), reverse=True)))
    paths = [
        (name[1], os.path.join(folder, name[0])) for name in sorted(found, key=lambda n: bool(n[2]))
    ]
    return {stem: path for stem, path in paths if not is_unedited(path)}


def _same(path: str, sidecar: str | None) -> bool:
    return sidecar is not None and os.path.exists(path) and os.path.samefile(path, sidecar)
