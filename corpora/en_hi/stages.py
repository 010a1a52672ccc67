"""The stages that need a GPU. Each reads and writes files in the prepared folder."""

import json
import random
import re
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import sacrebleu
import torch
from torch.utils.data import DataLoader

from corpora.en_hi.data import HINDI_PIECES, PIECES, Data, Source, read_lines, write_lines
from translatish.core.batches import Batches
from translatish.core.optimisers import Rates
from translatish.core.search import search
from translatish.core.trainer import Schedule, train
from translatish.core.transformer import Shape, Transformer
from translatish.core.weights import load_weights, save_weights

TEACHER = Shape(heads=12, decoder_layers=6, decoder_inner=2048, outputs=HINDI_PIECES)
STUDENT = Shape(heads=12, decoder_layers=4, decoder_inner=1536, outputs=HINDI_PIECES)
_CHUNK = 150_000
_NUMBER = re.compile(r"\d+")


class Stages(NamedTuple):
    data: Data
    seconds: float
    rows: int
    workers: int

    def both_ways(self) -> None:
        """The large model learns both directions, from real pairs alone."""
        model = self._load("large", TEACHER._replace(outputs=PIECES), dropout=0.1)
        schedule = Schedule(self.seconds, Rates(2e-4, 9e-4, 3e-4), decay=0.5)
        self._train("both_ways", model, self.data.parallel(reverse=0.5), schedule)

    def back(self) -> None:
        """It writes English for the Hindi-only text."""
        model = self._load("both_ways", TEACHER._replace(outputs=PIECES))
        pairs = self._translate(model, self._read("hindi.txt"), ["<reverse>"], beam=2)
        self._write("back.tsv", [(english, hindi) for hindi, english in pairs if english.isascii()])

    def teacher(self) -> None:
        """It goes on into Hindi alone, with those pairs too."""
        model = self._load("both_ways", TEACHER, dropout=0.13)
        sources = [*self.data.parallel(), Source(self._read("back.tsv"), 1.0, "<back>")]
        schedule = Schedule(self.seconds, Rates(1.7e-4, 8e-4, 3e-4), warmup=150)
        self._train("teacher", model, sources, schedule)

    def forward(self) -> None:
        """It writes Hindi for the English-only text, and then for as many real pairs as it can."""
        seen = [line.split("\t")[0] for source in self.data.parallel() for line in source.lines]
        random.Random(0).shuffle(seen)
        english = list(dict.fromkeys(self._read("english.txt") + seen))
        pairs = self._translate(self._load("teacher", TEACHER), english, [], beam=4)
        self._write("forward.tsv", pairs)

    def student(self) -> None:
        """The small model learns all of these pairs, and the teacher's probabilities for them."""
        sources = [
            *self.data.parallel(scale=0.8),
            Source(self._read("back.tsv"), 0.8, "<back>"),
            Source(self._read("forward.tsv"), 1.0),
        ]
        schedule = Schedule(self.seconds, Rates(5e-4, 1.3e-3, 6e-4), smoothing=0.0)
        model, teacher = self._load("small", STUDENT, 0.05), self._load("teacher", TEACHER)
        self._train("student", model, sources, schedule, teacher)

    def _load(self, name: str, shape: Shape, dropout: float = 0.0) -> Transformer:
        model = Transformer(load_weights(self.data.folder / f"{name}.safetensors"), shape, dropout)
        return model.to("cuda" if torch.cuda.is_available() else "cpu").train(dropout > 0)

    def _read(self, name: str) -> list[str]:
        return read_lines(self.data.folder / f"{name}.xz")

    def _write(self, name: str, pairs: list[tuple[str, str]]) -> None:
        write_lines(self.data.folder / f"{name}.xz", map("\t".join, pairs), preset=0)
        self._log(stage=name, pairs=len(pairs), example=pairs[len(pairs) // 4 :][:1])

    def _train(
        self,
        name: str,
        model: Transformer,
        sources: list[Source],
        schedule: Schedule,
        teacher: Transformer | None = None,
    ) -> None:
        english, hindi = zip(*(line.split("\t") for line in self._read("dev.tsv")), strict=True)
        dev = self.data.vocabulary.encode(list(english))
        batches = Batches(partial(self.data.pairs, sources), self.rows, seed=name)
        loader = DataLoader(
            batches, None, num_workers=self.workers, pin_memory=torch.cuda.is_available()
        )
        for *figures, average in train(model, loader, schedule, teacher):
            written = self.data.vocabulary.decode(search(average, dev, beam=1))
            bleu = sacrebleu.corpus_bleu(written, [hindi], force=True).score
            names = "seconds", "steps", "pairs", "loss", "bleu"
            rounded = (round(figure, 3) for figure in (*figures, bleu))
            self._log(stage=name, **dict(zip(names, rounded, strict=True)))
        save_weights(average.state_dict(), self.data.folder / f"{name}.safetensors")

    def _translate(
        self, model: Transformer, texts: list[str], tags: list[str], beam: int
    ) -> list[tuple[str, str]]:
        """Plausible translations of the first texts, until the time is up."""
        vocabulary, deadline, pairs = self.data.vocabulary, time.monotonic() + self.seconds, []
        first = [self.data.tags[tag] for tag in tags]
        while texts and time.monotonic() < deadline:
            chunk, texts = texts[:_CHUNK], texts[_CHUNK:]
            found = search(model, [first + pieces for pieces in vocabulary.encode(chunk)], beam)
            pairs += [
                p for p in zip(chunk, vocabulary.decode(found), strict=True) if _plausible(*p)
            ]
        return pairs

    def _log(self, **facts: object) -> None:
        print(line := json.dumps(facts, ensure_ascii=False), flush=True)
        with Path(self.data.folder, "log.jsonl").open("a", encoding="utf-8") as log:
            print(line, file=log)


def _plausible(source: str, answer: str) -> bool:
    words = answer.split()
    return (
        0.6 < (len(answer) + 8) / (len(source) + 8) < 1.6
        and len(set(words)) > 0.55 * len(words)
        and not {"\t", "\n", "\ufffd"} & set(answer)
        and set(_NUMBER.findall(source)) <= set(_NUMBER.findall(answer))
    )
