"""Extractive summaries and chapters of English text."""

from translatish.summary.choosing import Length
from translatish.summary.summarizer import Summarizer

__all__ = ["Length", "Summarizer"]
