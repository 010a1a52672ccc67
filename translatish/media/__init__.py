"""Decoding and muxing, through the FFmpeg inside PyAV."""

from translatish.media.clips import Clip, read_clips
from translatish.media.extract import extract

__all__ = ["Clip", "extract", "read_clips"]
