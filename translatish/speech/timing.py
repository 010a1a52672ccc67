"""Word times: Whisper's attention says which pause a word follows, the voice detector says when."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from translatish.speech.sentences import Word
from translatish.speech.vad import FRAME_SECONDS
from translatish.speech.windows import Window

# In seconds.
_REACH = 0.35  # how far attention may be from the pause that it means
_STOP_PULL = 0.2  # pauses fall at punctuation more often than elsewhere
_LATE_ONSET = 0.03  # the detector needs a frame of speech to be sure
_LONGEST_TOKEN = 2.0  # more speech than this under one token was skipped
_LONGEST_WORDLESS = 1.0  # and so was a longer phrase with no token, such as a spoken heading
_CROWD, _CROWD_SECONDS = 8, 0.3  # so many tokens in so little time were never spoken
_TOKENS_A_SECOND = 10  # no one speaks faster, so a loop is stopped there
_SPARSE = 1.3  # tokens a second; no one speaks slower
_WEAK = 0.55  # confidence
_SHORTEST_PHRASE = 0.6  # seconds of speech; less is too little to judge
_SILENT, _GUESSED = 0.6, 0.4  # Whisper's own rule for a window with no speech
_SURELY_SPEECH = 0.99  # real speech takes the detector this high somewhere
_SPELT_OUT = 2.0  # tokens a word; Whisper knows most English words whole


def most_tokens(window: Window) -> int:
    return round(len(window) * FRAME_SECONDS * _TOKENS_A_SECOND) + 16


def _confidence(chances: NDArray[np.float64]) -> float:
    return float(np.exp(np.log(chances + 1e-9).mean())) if len(chances) else 0.0


@dataclass(frozen=True)
class Reading:
    """What Whisper made of a window."""

    window: Window
    pieces: list[str]  # each token's text
    edges: NDArray[np.intp]  # (tokens + 1,) the frame where each token starts, and the last ends
    chances: NDArray[np.float64]  # (tokens,)
    silence: float  # the chance, to Whisper, that no one speaks

    @property
    def confidence(self) -> float:
        """The geometric mean of the tokens' probabilities."""
        return _confidence(self.chances)

    @property
    def is_noise(self) -> bool:
        """The words are a guess, and Whisper or the voice detector doubts that any were said."""
        doubted = self.silence > _SILENT or self.window.chances.max() < _SURELY_SPEECH
        return bool(doubted) and self.confidence < _GUESSED

    @property
    def skips(self) -> bool:
        """Whether some of the speech has no words."""
        spoken = np.concatenate([[0], np.cumsum(self.window.voiced)]) * FRAME_SECONDS
        cuts = [0, *(phrase.stop for phrase in self.window.phrases())]
        wordless = np.diff(np.searchsorted(self.edges[:-1], cuts)) == 0
        return bool(
            np.diff(spoken[[0, *self.edges, -1]]).max() > _LONGEST_TOKEN
            or (np.diff(spoken[cuts])[wordless] > _LONGEST_WORDLESS).any()
        )

    @property
    def invents(self) -> bool:
        """Whether some of the words have no speech, as when Whisper loops."""
        spans = self.edges[_CROWD:] - self.edges[:-_CROWD]
        crowded = bool((spans * FRAME_SECONDS < _CROWD_SECONDS).any())
        return crowded or len(self.pieces) >= most_tokens(self.window)

    def weak_phrases(self) -> Iterator[tuple[slice, bool]]:
        """The frames of each phrase that was passed over, or read with little confidence.

        With them, whether it was spelt out by sound.
        """
        middles, looped = (self.edges[1:] + self.edges[:-1]) // 2, self.invents
        for phrase in self.window.phrases():
            tokens = np.flatnonzero((phrase.start <= middles) & (middles < phrase.stop))
            seconds = self.window[phrase].speech
            passed_over = len(tokens) < _SPARSE * seconds
            weak = looped or passed_over or _confidence(self.chances[tokens]) < _WEAK
            if weak and seconds >= _SHORTEST_PHRASE:
                letters = [self.pieces[i] for i in tokens if self.pieces[i].strip().isalpha()]
                yield phrase, len(letters) > _SPELT_OUT * max(1, "".join(letters).count(" "))

    def words(self) -> list[Word]:
        firsts = [i for i, piece in enumerate(self.pieces) if not i or piece[:1].isspace()]
        texts, starts, ends = [], [], []
        for first, after in pairwise([*firsts, len(self.pieces)]):
            if text := " ".join("".join(self.pieces[first:after]).split()):
                letters = [i for i in range(first, after) if any(map(str.isalnum, self.pieces[i]))]
                texts.append(text)
                starts.append(self.edges[first])
                ends.append(self.edges[letters[-1] + 1 if letters else after])
        if not any(map(str.isalnum, "".join(texts))):
            return []
        return self._snap(texts, np.array(starts), np.array(ends))

    def _snap(
        self, texts: list[str], starts: NDArray[np.intp], ends: NDArray[np.intp]
    ) -> list[Word]:
        """Give each pause to the nearest gap between words, longest pauses first."""
        window, stretches = self.window, self.window.stretches()
        last = len(window) - 1
        begin, finish = window.times[starts.clip(0, last)], window.times[ends.clip(0, last)]
        # Gap i lies before word i; the window's two margins are pauses too.
        gap_from, gap_to = np.append(0, ends), np.append(starts, len(window))
        gap_to[0] = 0
        pull = np.array([True, *(not text[-1].isalnum() for text in texts)]) * _STOP_PULL
        free = np.ones(len(pull), bool)
        pauses = np.concatenate([[0], stretches.ravel(), [len(window)]]).reshape(-1, 2)
        for first, after in sorted(pauses.tolist(), key=lambda pause: pause[0] - pause[1]):
            distance = np.maximum(gap_from - after, first - gap_to).clip(0) * FRAME_SECONDS
            cost = np.where(free, distance - pull, np.inf)
            gap = int(cost.argmin())
            if cost[gap] > _REACH:
                continue
            free[gap] = False
            if gap > 0 and first > 0:
                finish[gap - 1] = window.times[first - 1] + FRAME_SECONDS
            if gap < len(texts) and after <= last:
                begin[gap] = max(window.times[0], window.times[after] - _LATE_ONSET)
        if free[0]:  # attention gives the first word all the sound before it
            onset = stretches[stretches[:, 0] <= max(ends[0], stretches[0, 0]), 0][-1]
            begin[0] = window.times[onset]
        times = np.maximum.accumulate(np.column_stack([begin, finish]).ravel()).reshape(-1, 2)
        return [Word(text, *span) for text, span in zip(texts, times.tolist(), strict=True)]
