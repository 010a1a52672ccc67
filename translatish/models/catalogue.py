"""The models that Translatish knows by name. Light to import: `--help` reads it."""

from collections import namedtuple

# Sizes are in MB, as downloaded.
Entry = namedtuple("Entry", "job download_mb licence")

TRANSLATOR = "en-hi"
RECOGNISER = "openai/whisper-base.en"
LANGUAGE_CHECKER = "openai/whisper-tiny"
VOICE_DETECTOR = "silero-vad"
LIVE_RECOGNISER = "vosk-model-small-en-us"
DEFAULTS = (TRANSLATOR, RECOGNISER, LANGUAGE_CHECKER, VOICE_DETECTOR)

CATALOGUE = {
    TRANSLATOR: Entry("translation", 0, "non-commercial"),
    VOICE_DETECTOR: Entry("voice detection", 7, "MIT"),
    LANGUAGE_CHECKER: Entry("language check", 154, "Apache-2.0"),
    "openai/whisper-tiny.en": Entry("recognition", 153, "Apache-2.0"),
    RECOGNISER: Entry("recognition", 293, "Apache-2.0"),
    "openai/whisper-small.en": Entry("recognition", 969, "Apache-2.0"),
    LIVE_RECOGNISER: Entry("live recognition", 41, "Apache-2.0"),
}
