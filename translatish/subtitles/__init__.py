"""Subtitle files: laying timed text out as cues, and reading and translating existing ones."""

from translatish.subtitles.cues import lay_out
from translatish.subtitles.dialogue import sentences, translate_subtitles
from translatish.subtitles.formats import Cue, Subtitles, read_subtitles

__all__ = ["Cue", "Subtitles", "lay_out", "read_subtitles", "sentences", "translate_subtitles"]
