"""What each `--quality` stands for. Light to import: `--help` reads it."""

from collections import namedtuple

from translatish.models import catalogue

# A quick reading of speech stands if its confidence reaches `trust`; if not, a beam looks again.
# `width` multiplies the beam that the translator's model asks for.
Quality = namedtuple("Quality", "recogniser trust width")

QUALITIES = {
    "fast": Quality("openai/whisper-tiny.en", 0.0, 0.5),
    "balanced": Quality(catalogue.RECOGNISER, 0.75, 1),
    "best": Quality("openai/whisper-small.en", 1.0, 2),
}
DEFAULT_QUALITY = "balanced"
