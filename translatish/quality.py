"""What each `--quality` stands for. Light to import: `--help` reads it."""

from collections import namedtuple

from translatish.models import catalogue

# A quick reading of speech stands if its confidence reaches `trust`; if not, a beam looks again.
# `beam` is the translator's.
Quality = namedtuple("Quality", "recogniser trust beam")

QUALITIES = {
    "fast": Quality("openai/whisper-tiny.en", 0.0, 2),
    "balanced": Quality(catalogue.RECOGNISER, 0.75, 4),
    "best": Quality("openai/whisper-small.en", 1.0, 6),
}
DEFAULT_QUALITY = "balanced"
