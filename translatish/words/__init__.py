"""Isolated spoken words, learnt from a few takes, with no download."""

from translatish.words.model import WordModel

__all__ = ["WordModel"]
