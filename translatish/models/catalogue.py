"""The models that Translatish knows by name. Light to import: `--help` reads it."""

from collections import namedtuple

# Sizes are in MB, as downloaded.
Entry = namedtuple("Entry", "job download_mb licence")

TRANSLATOR = "en-hi"
TRANSLITERATORS = {"hi": "roman-hi", "roman": "hi-roman", "ja": "kana-ja"}
RECOGNISER = "openai/whisper-base.en"
LANGUAGE_CHECKER = "openai/whisper-tiny"
VOICE_DETECTOR = "silero-vad"
LIVE_RECOGNISER = "vosk-model-small-en-us"
SENTENCE_ENCODER = "Xenova/all-MiniLM-L6-v2"
SPEAKER, VOICES = "onnx-community/Kokoro-82M-v1.0-ONNX", "kokoro-hindi-voices"
VOICE_NAMES = ("hf_beta", "hf_alpha", "hm_omega", "hm_psi", "espeak")
VOICE = VOICE_NAMES[0]  # the quickest speaker, who has least need to hurry
BUNDLED = (TRANSLATOR, *TRANSLITERATORS.values())
DEFAULTS = (TRANSLATOR, RECOGNISER, LANGUAGE_CHECKER, VOICE_DETECTOR)

CATALOGUE = {
    TRANSLATOR: Entry("translation", 0, "non-commercial"),
    TRANSLITERATORS["hi"]: Entry("transliteration", 0, "non-commercial"),
    TRANSLITERATORS["roman"]: Entry("transliteration", 0, "CC BY-SA 4.0"),
    TRANSLITERATORS["ja"]: Entry("transliteration", 0, "CC BY-SA 3.0"),
    VOICE_DETECTOR: Entry("voice detection", 7, "MIT"),
    LANGUAGE_CHECKER: Entry("language check", 154, "Apache-2.0"),
    "openai/whisper-tiny.en": Entry("recognition", 153, "Apache-2.0"),
    RECOGNISER: Entry("recognition", 293, "Apache-2.0"),
    "openai/whisper-small.en": Entry("recognition", 969, "Apache-2.0"),
    LIVE_RECOGNISER: Entry("live recognition", 41, "Apache-2.0"),
    SENTENCE_ENCODER: Entry("summaries", 24, "Apache-2.0"),
    SPEAKER: Entry("speaking", 326, "Apache-2.0"),
    VOICES: Entry("speaking", 2, "Apache-2.0"),
}
