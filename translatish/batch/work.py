"""Doing the files that are due: claim each, hear or read its English, translate it, and save."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import batched, groupby
from pathlib import Path
from typing import Any

from translatish.batch.claims import Claim, settle
from translatish.batch.extras import Extras
from translatish.batch.log import Log
from translatish.batch.options import Options
from translatish.batch.plan import DUB, SUMMARY, Planner, Task, Wanted
from translatish.batch.sources import english_subtitles
from translatish.batch.transcripts import render
from translatish.errors import InputError, blaming
from translatish.lines import Timed
from translatish.media.clips import Clip
from translatish.progress import Progress
from translatish.speech import Finished, Recogniser
from translatish.speech.journal import Journal
from translatish.subtitles import Subtitles, sentences, translate_subtitles
from translatish.translate import Glossary, Translator

type _Text = Callable[
    [str, bool], str | Path
]  # from an output's kind, and whether it is translated

_BATCH = 256  # sentences
_GROWING = "it is still being written"


class Work:
    def __init__(self, options: Options, planner: Planner, log: Log) -> None:
        self._options, self._planner, self._log = options, planner, log
        self._held: set[Claim] = set()
        self._extras = Extras(options)
        terms = Glossary.of(options.glossary) if options.glossary else None
        common: dict[str, Any] = {
            "quality": options.quality,
            "threads": options.threads,
            "device": options.device,
            "glossary": terms,
        }
        self._recogniser = Recogniser(options.asr_model, prompt=options.prompt, **common)
        style: dict[str, Any] = {
            "memory": options.memory,
            "speaker": options.speaker,
            "digits": options.digits,
        }
        self._translator = Translator(options.mt_model, target=options.target, **style, **common)

    def run(self, tasks: Iterable[Task], progress: bool) -> Iterator[Path]:
        try:
            with Progress(progress) as bar:
                claimed = self._claimed(bar.expect(tasks, lambda task: task.clip))
                for spoken, group in groupby(claimed, lambda pair: pair[1] is None):
                    if spoken:
                        yield from bar.past(self._hear((claim for claim, _ in group), bar))
                    else:
                        for claim, subtitles in group:
                            assert subtitles
                            yield from bar.past(self._read(claim, subtitles))
        finally:
            for claim in list(self._held):
                claim.release()

    def _claimed(self, tasks: Iterable[Task]) -> Iterator[tuple[Claim, Subtitles | None]]:
        """Each that is still due once its lock is held, with any subtitles to work from."""
        for task in tasks:
            name, claim = task.clip.name, None
            try:
                with blaming(name):
                    if not (claim := Claim(task)).take():
                        self._log.note(name, "busy", "another run is doing it")
                        continue
                    self._held.add(claim)
                    if not self._still_due(claim):
                        self._release(claim)
                        continue
                    written = self._options.from_subtitles and claim.task.recipe
                    subtitles = english_subtitles(claim.task) if written else None
            except InputError as error:
                if claim:
                    self._release(claim)
                self._log.failed(name, error)
            else:
                yield claim, subtitles

    def _still_due(self, claim: Claim) -> bool:
        task = claim.task
        if task.scanned:
            settle(task.clip.path)
        claim.task = self._planner.looked_at(task)
        if task.scanned and claim.task.recipe != task.recipe:
            self._log.note(task.clip.name, "growing", _GROWING)
        elif not self._planner.due(claim.task):
            self._log.note(task.clip.name, "skipped")
        else:
            return True
        return False

    def _hear(self, claims: Iterable[Claim], bar: Progress) -> Iterator[Path]:
        waiting: deque[Claim] = deque()  # the decoder runs ahead of the models

        def clips() -> Iterator[Clip]:
            for claim in claims:
                waiting.append(claim)
                yield claim.task.clip

        def journal(_: Clip) -> Journal | None:
            newest = waiting[-1]
            return Journal(newest.journal, newest.task.recipe) if newest.task.recipe else None

        lines: list[Timed] = []
        for event in self._recogniser.events(clips(), bar.advance, journal):
            if isinstance(event, Finished):
                text = self._laid_out(waiting[0], lines) if lines or not event.error else None
                yield from self._save(waiting.popleft(), text, event.seconds, event.error)
                lines = []
            else:
                lines.append(event)

    def _laid_out(self, claim: Claim, english: list[Timed]) -> _Text:
        """Batches depend on the file alone, so that rounding falls alike in every run."""
        batches = batched(english, _BATCH, strict=False)
        hindi = [line for batch in batches for line in self._translator.best_timed(batch)]

        def content(kind: str, translated: bool) -> str | Path:
            if kind == DUB:
                return self._extras.dubbed(claim, hindi)
            lines = hindi if translated else english
            return render(self._extras.summary(lines) if kind == SUMMARY else lines, kind)

        return content

    def _read(self, claim: Claim, subtitles: Subtitles) -> Iterator[Path]:
        """Subtitle outputs keep the cue times that a person set."""
        cues = cache(lambda: translate_subtitles(subtitles, self._translator.best))
        prose = cache(lambda: self._laid_out(claim, [*sentences(subtitles, claim.task.clip.name)]))

        def text(kind: str, translated: bool) -> str | Path:
            if kind not in ("srt", "vtt"):
                return prose()(kind, translated)
            return "".join((cues() if translated else subtitles).converted(kind).render())

        return self._save(claim, text, max(cue.end for cue in subtitles.cues), None)

    def _save(
        self, claim: Claim, text: _Text | None, duration: float, error: InputError | None
    ) -> Iterator[Path]:
        """A damaged file still gets what was readable."""
        task, written, growing = claim.task, list[str](), False
        try:
            with blaming(task.clip.name):
                growing = task.scanned and self._planner.looked_at(task).recipe != task.recipe
                if text and not growing:
                    text = cache(text)
                    self._write(claim, text, False, not error, written)
                    if self._options.dub and not error:  # the subtitles are safe before it begins
                        self._write(claim, text, True, True, written)
                if not error or not text or growing:  # a damaged file is tried again, but not heard
                    claim.journal.unlink(missing_ok=True)
        except InputError as fault:
            error = fault
        finally:
            self._release(claim)
        seconds = time.monotonic() - claim.began
        yield from map(Path, written)
        if growing:
            self._log.note(task.clip.name, "growing", _GROWING)
        elif error:
            self._log.failed(
                task.clip.name, error, duration=duration, seconds=seconds, outputs=written
            )
        else:
            self._log.note(
                task.clip.name, "done", duration=duration, seconds=seconds, outputs=written
            )

    def _write(self, claim: Claim, text: _Text, dub: bool, whole: bool, written: list[str]) -> None:
        def due() -> list[Wanted]:
            return [one for one in self._planner.due(claim.task) if (one.kind == DUB) == dub]

        for _, kind, translated in due():
            text(kind, translated)  # before the lock, since it may take long
        with claim.writing():  # names are settled, and edits looked for, only now
            for output, kind, translated in due():
                output.write(text(kind, translated), whole=whole)
                written.append(output.path)

    def _release(self, claim: Claim) -> None:
        claim.release()
        self._held.discard(claim)
