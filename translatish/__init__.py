"""English video to Hindi text and subtitles, offline. docs/api.md shows the stages."""

__version__ = "0.1.0"
