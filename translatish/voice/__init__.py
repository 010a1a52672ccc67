"""The speaking stage: Hindi lines to sound, and timed lines to a dubbed video."""

from translatish.voice.speaker import Speaker

__all__ = ["Speaker"]
