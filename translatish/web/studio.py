"""The projects, and the queue that does their long work one task at a time."""

import shutil
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from typing import Any
from uuid import uuid7

from filelock import FileLock, Timeout

from translatish.errors import InputError, OnError, TranslatishError, reporting
from translatish.files import data_dir
from translatish.media.apart import duration_apart
from translatish.speech import Recogniser
from translatish.streams import batches
from translatish.translate import Translator
from translatish.voice import Speaker
from translatish.web.exports import make_video
from translatish.web.project import FILE, Project, State, Stored

SUBTITLES = "subtitles"  # the first task of each project


class Cancelled(Exception):
    pass


@dataclass
class Task:
    state: State = "queued"
    seconds: float = 0.0  # of the recording, done so far
    error: str = ""

    def advance(self, seconds: float) -> None:
        if self.state == "cancelled":
            raise Cancelled
        self.seconds += seconds


class Studio:
    """`settings` are those of `translatish` that the page uses."""

    def __init__(self, settings: dict[str, Any], on_error: OnError) -> None:
        self.home, self._voice = data_dir("projects"), settings.pop("voice")
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._held = FileLock(self.home / ".lock", thread_local=False).acquire(blocking=False)
        except Timeout as error:
            raise InputError(self.home, "another ts-serve is using it") from error
        self._threads = settings["threads"]
        self._translator = Translator(settings.pop("mt_model"), **settings)
        self._recogniser = Recogniser(
            eager=True, **{k: settings[k] for k in ("quality", "glossary", "threads")}
        )
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._queue.put(self._recogniser.warm_up)
        self.projects: dict[str, Project] = {}
        self.tasks: dict[str, dict[str, Task]] = {}
        for folder in self.home.glob("*.part"):  # uploads that never finished
            shutil.rmtree(folder)
        for path in sorted(self.home.glob(f"*/{FILE}")):
            with reporting(on_error):
                self._adopt(Project.open(path.parent))
        threading.Thread(target=self._work, daemon=True).start()

    @cached_property
    def speaker(self) -> Speaker:
        return Speaker(self._voice, threads=self._threads)

    def new_folder(self) -> Path:
        (folder := self.home / f"{uuid7().hex}.part").mkdir()
        return folder

    def add(self, folder: Path, name: str, media: str) -> Project:
        """Takes over an upload's folder."""
        with Project(folder, stored := Stored(name, media)).changing():
            pass
        return self._adopt(Project(folder.rename(folder.with_suffix("")), stored))

    def remove(self, project: Project) -> None:
        self.cancel(project)
        del self.projects[project.id]
        with project.lock:
            shutil.rmtree(project.folder)

    def translate(self, text: str) -> tuple[str, float]:
        return self._translator.candidates([text], scores=True)[0][0]

    def start(self, project: Project, kind: str) -> None:
        """Subtitles go on from where they stopped."""
        tasks = self.tasks[project.id]
        needless = "queued", "working", *["done"] * (kind == SUBTITLES)
        if kind not in tasks or tasks[kind].state not in needless:
            tasks[kind] = task = Task()
            self._note(project, kind, task)
            self._queue.put(lambda: self._run(project, kind, task))

    def cancel(self, project: Project) -> None:
        for kind, task in [*self.tasks[project.id].items()]:
            if task.state in ("queued", "working"):
                task.state = "cancelled"
                self._note(project, kind, task)

    def _adopt(self, project: Project) -> Project:
        stored = project.stored
        self.tasks[project.id], self.projects[project.id] = {}, project
        if stored.state in ("queued", "working"):
            self.start(project, SUBTITLES)
        else:
            self.tasks[project.id][SUBTITLES] = Task(stored.state, stored.heard, stored.error)
        return project

    def _work(self) -> None:
        while True:
            try:
                self._queue.get()()
            except TranslatishError, OSError:  # the next task that needs it will say why
                continue

    def _run(self, project: Project, kind: str, task: Task) -> None:
        try:
            task.advance(0)
            task.state = "working"
            if kind == SUBTITLES:
                self._subtitle(project, task)
            else:
                make_video(project, kind, lambda: self.speaker, task.advance)
            task.state = "done"
        except Cancelled:
            return
        except Exception as error:  # the queue must outlive any one task
            cause = error.cause if isinstance(error, InputError) else str(error) or repr(error)
            task.state, task.error = "failed", cause
        self._note(project, kind, task)

    def _note(self, project: Project, kind: str, task: Task) -> None:
        if kind == SUBTITLES:
            with project.changing() as stored:
                stored.state, stored.error = task.state, task.error

    def _subtitle(self, project: Project, task: Task) -> None:
        project.stored.duration = duration_apart(project.clip)
        task.seconds = project.stored.heard
        if 0 < project.stored.duration <= task.seconds + 0.2:
            return
        clip = project.clip._replace(start=project.stored.heard)
        with closing(
            batches(self._recogniser.transcribe([clip], on_progress=task.advance), 64)
        ) as heard:
            for lines in heard:
                found = self._translator.candidates([line.text for line in lines], scores=True)
                with project.changing() as stored:
                    task.advance(0)
                    for line, (best, *_) in zip(lines, found, strict=True):
                        project.new_line(round(line.start, 3), round(line.end, 3), line.text, *best)
                    stored.heard, stored.revision = lines[-1].end, stored.revision + 1
