"""What each `--quality` stands for. Light to import: `--help` reads it."""

from collections import namedtuple

from translatish.models import catalogue

# A first, greedy answer stands if its confidence reaches the `trust`; if not, a beam looks again.
Quality = namedtuple("Quality", "recogniser hearing_trust translation_trust")

QUALITIES = {
    "fast": Quality("openai/whisper-tiny.en", 0.0, 0.0),
    "balanced": Quality(catalogue.RECOGNISER, 0.8, 0.7),
    "best": Quality("openai/whisper-small.en", 1.0, 1.0),
}
DEFAULT_QUALITY = "balanced"
