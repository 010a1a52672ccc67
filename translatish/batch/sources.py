"""The English subtitles to translate in place of the speech, if a file has any."""

from itertools import chain
from pathlib import Path

from translatish.batch.plan import Task
from translatish.media.apart import apart
from translatish.media.captions import reads_as_english, track_captions
from translatish.subtitles import Cue, Subtitles, read_subtitles


def english_subtitles(task: Task) -> Subtitles | None:
    """A file beside the video comes before a track in it."""
    if task.sidecar:
        subtitles = read_subtitles(task.sidecar)
        named = Path(task.sidecar).stem != Path(task.clip.name).stem  # talk.en.srt, not talk.srt
        text = " ".join(cue.text for cue in subtitles.cues)
        if text and (named or reads_as_english(text)):
            return subtitles
    cues = [Cue(*caption) for caption in chain.from_iterable(apart(track_captions, task.clip))]
    return Subtitles("srt", sorted(cues)) if cues else None
