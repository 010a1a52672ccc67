"""Running a Whisper model on CTranslate2: windows in, aligned tokens out."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from translatish.compute import ctranslate2, load_on, onnx_session
from translatish.errors import TranslatishError
from translatish.speech.features import COLUMNS, HOP, log_mel
from translatish.speech.hints import Hints
from translatish.speech.timing import Reading, most_tokens
from translatish.speech.tokens import Tokens
from translatish.speech.vad import FRAME
from translatish.speech.windows import Window

_STEP = 2 * HOP  # samples in one step of the encoder's output
_MOST_TOKENS = 448  # prompt and answer together; the answer may have half
# In columns. The encoder gets the first size that leaves a tail of silence: without one, it loops.
_SIZES, _TAIL = (1000, 1500, 2000), 300
_NO_REPEATS = 4  # tokens in a row


class Heard(NamedTuple):
    """A window as the encoder gave it."""

    window: Window
    states: NDArray[Any]  # (1, steps, width)
    thinned: bool  # only every other step is there


class Whisper:
    def __init__(self, folder: Path, workers: int, device: str, hints: Hints | None = None) -> None:
        def try_out(model: Any) -> None:
            model.encode(_view(np.zeros((1, model.n_mels, COLUMNS), np.float32)))

        try:
            self._tokens = Tokens(folder / "tokenizer.json")
            self._model = load_on(device, ctranslate2().models.Whisper, folder, workers, try_out)
        except (OSError, RuntimeError, ValueError, KeyError) as error:
            raise TranslatishError(f"{folder}: cannot load this Whisper model ({error})") from error
        graph, on_cpu = folder / "encoder.onnx", self._model.device == "cpu"
        self._encoder = onnx_session(graph) if on_cpu and graph.exists() else None
        self.multilingual: bool = self._model.is_multilingual
        task = ["<|en|>", "<|transcribe|>"] if self.multilingual else []
        self._start = self._ids("<|startoftranscript|>", *task)
        self._prompt = [*self._start, *self._ids("<|notimestamps|>")]
        (self._end,) = self._ids("<|endoftext|>")
        if terms := hints and hints.encode(self._tokens):
            self._prompt[:0] = [*self._ids("<|startofprev|>"), *terms]

    def _ids(self, *tokens: str) -> list[int]:
        return [self._tokens.special[token] for token in tokens]

    def hear(self, window: Window, *, thin: bool = False) -> Heard:
        """`thin` lets a long window take the encoder's short cuts, and keep every other step.

        The decoder then reads as well as before; on a short window it would not.
        """
        needed = len(window) * FRAME // HOP + _TAIL
        columns = next((size for size in _SIZES if size >= needed), COLUMNS)
        mel = log_mel(window.samples.ravel(), self._model.n_mels, columns)[None]
        stride = 2 if thin and columns == COLUMNS else 1
        if self._encoder:
            (states,) = self._encoder.run(None, {"mel": mel, "stride": np.array([stride])})
        else:
            states = np.asarray(self._model.encode(_view(mel), to_cpu=True))[:, ::stride].copy()
        return Heard(window, states, stride > 1)

    def read(self, heard: Sequence[Heard], beam: int = 1, *, repeats: bool = True) -> list[Reading]:
        """Only windows of one size are decoded together, so none is padded to suit another."""
        groups = defaultdict(list)
        for index, one in enumerate(heard):
            groups[one.states.shape].append(index)
        readings = {}
        for group in groups.values():
            longest = max(most_tokens(heard[index].window) for index in group)
            results = self._model.generate(
                _view(np.concatenate([heard[index].states for index in group])),
                [self._prompt] * len(group),
                beam_size=beam,
                max_length=min(_MOST_TOKENS, 2 * longest + len(self._prompt)),
                no_repeat_ngram_size=0 if repeats else _NO_REPEATS,
                return_no_speech_prob=True,
            )
            for index, result in zip(group, results, strict=True):
                ids = [token for token in result.sequences_ids[0] if token < self._end]
                ids = ids[: most_tokens(heard[index].window)]
                readings[index] = self._align(heard[index], ids, result.no_speech_prob)
        return [readings[index] for index in range(len(heard))]

    def _align(self, heard: Heard, ids: list[int], silence: float) -> Reading:
        window = heard.window
        if not ids:
            return Reading(window, [], np.zeros(1, np.intp), np.zeros(0), silence)
        stride = 1 + heard.thinned
        columns, smoothing = len(window) * FRAME // HOP // stride, 3 if heard.thinned else 7
        (found,) = self._model.align(
            _view(heard.states), self._start, [ids], columns, median_filter_width=smoothing
        )
        tokens, steps = np.array(found.alignments).T
        edges = steps[np.searchsorted(tokens, np.arange(len(ids) + 1))]
        pieces = self._tokens.pieces(ids)
        frames = edges * stride * _STEP // FRAME
        return Reading(window, pieces, frames, np.array(found.text_token_probs), silence)

    def chances(self, heard: Heard, texts: Sequence[str]) -> list[float]:
        """That the speech begins with each text."""
        found = self._model.align(
            _view(heard.states.repeat(len(texts), axis=0)),
            self._start,
            [self._tokens.encode(f" {text}") for text in texts],
            len(heard.window) * FRAME // HOP,
        )
        return [float(np.prod(one.text_token_probs)) for one in found]

    def english(self, window: Window) -> float:
        """The chance that the speech is English. Needs a multilingual model."""
        (found,) = self._model.detect_language(_view(self.hear(window).states))
        return float(dict(found)["<|en|>"])


def _view(array: NDArray[Any]) -> Any:
    return ctranslate2().StorageView.from_array(array)
