"""The summary and the dubbed copy. Their models load first, so that a lack is told early."""

from pathlib import Path

from translatish.batch.claims import Claim
from translatish.batch.options import Options
from translatish.errors import InputError
from translatish.lines import Timed
from translatish.outputs import video_suffix


class Extras:
    def __init__(self, options: Options) -> None:
        if options.summary:
            from translatish.summary import Summarizer

            self.summary = Summarizer(threads=options.threads).summarize
        if options.dub:
            from translatish.voice import Speaker

            self._speaker = Speaker(options.voice, threads=options.threads)

    def dubbed(self, claim: Claim, hindi: list[Timed]) -> Path:
        clip = claim.task.clip
        if not claim.task.recipe:
            raise InputError(clip.name, "a stream cannot be dubbed; save it as a file first")
        claim.scratch.mkdir(exist_ok=True)
        return self._speaker.dub(clip, hindi, claim.scratch / f"dub{video_suffix(clip.name)}")
