"""The whole job for many files: which need doing, where their outputs go, and doing them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import StrPath
from translatish.ledger import Output, State, digest
from translatish.lines import BATCH_LINES, Audio, Timed
from translatish.media.clips import Clip, as_clip
from translatish.media.scan import scan
from translatish.models import catalogue
from translatish.outputs import Namer
from translatish.progress import Progress
from translatish.quality import DEFAULT_QUALITY
from translatish.speech import Finished, Recogniser
from translatish.streams import batches
from translatish.transcripts import render
from translatish.translate import Glossary, Translator

type _Outputs = list[tuple[Output, str, bool]]  # with its format, and whether it is translated


@dataclass(frozen=True, kw_only=True)
class Batch:
    """The fields are the `translatish` command's options."""

    out_dir: StrPath | None = None
    formats: Sequence[str] = ("srt",)
    english: bool = False
    force: bool = False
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
    def _translator(self) -> Translator:
        return Translator(
            self.mt_model,
            target=self.target,
            glossary=self._terms,
            memory=self.memory,
            speaker=self.speaker,
            digits=self.digits,
            quality=self.quality,
            threads=self.threads,
            device=self.device,
        )

    @cached_property
    def _terms(self) -> Glossary | None:
        return Glossary.of(self.glossary) if self.glossary else None

    @cached_property
    def _settings(self) -> dict[str, object]:
        """All that an output depends on."""
        models = {
            "asr_model": self.asr_model and str(self.asr_model),
            "mt_model": str(self.mt_model),
        }
        style = {
            "glossary": self.glossary and digest(Path(self.glossary).read_bytes()),
            "memory": self.memory and digest(Path(self.memory).read_bytes()),
            "speaker": self.speaker,
            "digits": self.digits,
        }
        return {"quality": self.quality, "prompt": self.prompt, **models, **style}

    def run(
        self,
        media: Iterable[StrPath | Audio | Clip],
        *,
        progress: bool = False,
        on_error: OnError = fail,
    ) -> Iterator[Path]:
        """Do each file, and each folder's media; gives every output as soon as it is written."""
        recogniser = Recogniser(
            self.asr_model,
            quality=self.quality,
            prompt=self.prompt,
            glossary=self._terms,
            threads=self.threads,
            device=self.device,
        )
        translator = self._translator  # a bad model or memory stops the run, not each file
        due: deque[_Outputs] = deque()  # the planner runs ahead of the models
        lines: list[Timed] = []
        with Progress(progress) as bar:
            clips = bar.expect(self._plan(media, due, on_error))
            for events in batches(recogniser.events(clips, bar.advance), BATCH_LINES):
                spoken = [event for event in events if isinstance(event, Timed)]
                translated = translator.translate_timed(spoken)
                for event in events:
                    if isinstance(event, Timed):
                        lines.append(next(translated))
                    else:
                        with reporting(on_error):
                            yield from bar.past(self._save(event, lines, due.popleft()))
                        lines = []

    def _plan(
        self, media: Iterable[StrPath | Audio | Clip], due: deque[_Outputs], on_error: OnError
    ) -> Iterator[Clip]:
        namer, planned = Namer(self.out_dir), set()
        for given in map(as_clip, media):
            folder = Path(given.path)
            is_folder = folder.is_dir() and given.path  # an empty name is no name for "."
            for path in scan(folder, on_error) if is_folder else [None]:
                clip = given._replace(path=str(path)) if path else given
                inside = path.parent.relative_to(folder) if path else ""
                with reporting(on_error), _blaming(clip):
                    outputs = self._outputs(clip, inside, namer)
                    if outputs and outputs[0][0].path not in planned:
                        planned.add(outputs[0][0].path)
                        due.append(outputs)
                        yield clip

    def _outputs(self, clip: Clip, inside: StrPath, namer: Namer) -> _Outputs:
        """Those that are due, under the plainest name that no other source has."""
        if not clip.data:
            Path(clip.path).stat()
        settings = self._settings | {"track": clip.track}
        languages = {self._translator.target: True} | ({"en": False} if self.english else {})
        for stem in namer.candidates(clip.name, inside):
            outputs = [
                (Output(Path(f"{stem}.{language}.{kind}"), clip, settings), kind, translated)
                for kind in dict.fromkeys(self.formats)
                for language, translated in languages.items()
            ]
            states = [output.state() for output, _, _ in outputs]
            if State.ANOTHERS not in states and namer.claim(stem, clip.name):
                break
        if self.force:
            return outputs
        for output, _, _ in outputs:
            self._spare(output, clip)
        return [one for one, state in zip(outputs, states, strict=True) if state is State.DUE]

    def _save(self, finished: Finished, lines: list[Timed], outputs: _Outputs) -> Iterator[Path]:
        """A damaged file still gets what was readable."""
        clip, error = finished
        if lines or not error:
            english = [line._replace(text=line.earlier[-1], earlier=()) for line in lines]
            for output, kind, translated in outputs:
                with _blaming(clip):
                    self._spare(output, clip)  # it may have been edited meanwhile
                    output.write(render(lines if translated else english, kind), whole=not error)
                yield output.path
        if error:
            raise error

    def _spare(self, output: Output, clip: Clip) -> None:
        if not self.force and output.state() is State.PRECIOUS:
            cause = f"{output.path} was written or edited by someone else; --force replaces it"
            raise InputError(clip.name, cause)


@contextmanager
def _blaming(clip: Clip) -> Iterator[None]:
    """A file that cannot be read or written fails one input, not the run."""
    try:
        yield
    except OSError as error:
        raise InputError(error.filename or clip.name, error) from error
