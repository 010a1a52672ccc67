"""The recognition stage: media in, timed English sentences out."""

from translatish.speech.chooser import Chooser
from translatish.speech.live import LiveRecogniser
from translatish.speech.recogniser import Finished, Recogniser

__all__ = ["Chooser", "Finished", "LiveRecogniser", "Recogniser"]
