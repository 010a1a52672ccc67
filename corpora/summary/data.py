"""Texts with their summaries, as a head sees them, and labels from a greedy ROUGE oracle."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from translatish.files import read_lines, replacing
from translatish.metrics.rouge import overlap, tokens
from translatish.summary import Summarizer
from translatish.summary.documents import prose_sentences

MEETING_WORDS = 100  # about the length of QMSum's own summaries
_MOST_LABELS = 10


class Text(NamedTuple):
    sentences: list[str]
    summary: str
    words: int  # the length at which summaries of it are compared
    seen: np.ndarray  # a row for each sentence


def records(path: Path) -> Iterator[tuple[list[str], str, int]]:
    """An article is summarised at the length of its first three sentences."""
    for record in map(json.loads, read_lines(path)):
        turns = (
            map(_as_written, record["sentences"]) if "sentences" in record else [record["article"]]
        )
        sentences = [*prose_sentences(line for turn in turns for line in (turn, ""))]
        lead = sum(len(sentence.split()) for sentence in sentences[:3])
        yield sentences, record["summary"], MEETING_WORDS if "sentences" in record else lead


def _as_written(turn: str) -> str:
    """QMSum spaces its punctuation, and marks noises and broken words."""
    return re.sub(r" +(?=[.,?!]|'[a-z]|n't)", "", re.sub(r"\{\w+\}", "", turn)).strip()


def texts(path: Path, folder: Path) -> list[Text]:
    """With only the sentences that a head is asked about. Their vectors are kept in `folder`."""
    found, stored = [*records(path)], folder / f"{path.name.partition('.')[0]}.npz"
    if not stored.exists():
        summarizer = Summarizer()
        arrays = [array for sentences, *_ in found for array in summarizer.read(sentences)]
        with replacing(stored) as draft, draft.open("wb") as file:
            np.savez(file, *arrays)
    arrays = [*np.load(stored).values()]
    return [
        Text([sentences[place] for place in kept], summary, words, seen)
        for (sentences, summary, words), kept, seen in zip(
            found, arrays[::2], arrays[1::2], strict=True
        )
        if len(kept)
    ]


def oracle(text: Text) -> list[int]:
    """Sentences are added while ROUGE-1 and ROUGE-2 together rise."""

    def grams(sentence: str) -> tuple[Counter, Counter]:
        return Counter(words := tokens(sentence)), Counter(pairwise(words))

    wanted, own = grams(text.summary), [*map(grams, text.sentences)]
    chosen, held, best = [], grams(""), 0.0
    while len(chosen) < _MOST_LABELS:
        gains = [overlap(wanted[0], held[0] + a) + overlap(wanted[1], held[1] + b) for a, b in own]
        if gains[place := int(np.argmax(gains))] <= best or place in chosen:
            break
        chosen.append(place)
        held, best = (held[0] + own[place][0], held[1] + own[place][1]), gains[place]
    return chosen
