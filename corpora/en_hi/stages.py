"""The stages of training. Each reads and writes files in the prepared folder, and can resume."""

import json
import random
import re
import time
from functools import partial
from typing import NamedTuple

import sacrebleu
from msgspec import to_builtins
from msgspec.structs import replace
from sentencepiece import SentencePieceProcessor

from corpora.en_hi.data import HINDI_PIECES, Data, Source, read_lines, write_lines
from corpora.en_hi.sift import likeness
from translatish.core.batches import ROW, Buckets, Stream
from translatish.core.devices import Team
from translatish.core.search import Search, search
from translatish.core.settings import Schedule, Shape
from translatish.core.start import started
from translatish.core.trainer import Trainer
from translatish.core.transformer import Transformer
from translatish.core.weights import load_weights
from translatish.models.folder import BEAM, Config
from translatish.models.vocabulary import Subwords

SMALL = Shape("transformer", 384, 1024, 1536, layers=6, decoder_layers=3, heads=12, tied=True)
STUDENT = replace(SMALL, hidden=1536, layers=12, decoder_layers=4)
TEACHER = replace(STUDENT, embedding=768, hidden=2048, encoder_hidden=3072, decoder_layers=6)
_CHUNK = 50_000
_FEW_WORDS, _LEAST_LIKENESS = 4, 0.45  # the encoder cannot judge a name or a short phrase
_NUMBER = re.compile(r"\d+")


class Stages(NamedTuple):
    data: Data
    team: Team
    minutes: float
    rows: int
    workers: int

    def sift(self) -> None:
        """The encoder lists the pairs of the noisy sources whose sides differ in meaning."""
        lines = [line for source in self.data.parallel() if source.tag for line in source.lines]
        lines = [line for line in lines if len(line.partition("\t")[0].split()) > _FEW_WORDS]
        sides = zip(*(line.split("\t") for line in lines), strict=True)
        pieces = (self.data.vocabulary.encode([*side]) for side in sides)
        scored = zip(lines, likeness(self._load("large", TEACHER), *pieces), strict=True)
        self._write("unlike.tsv", [(line,) for line, score in scored if score < _LEAST_LIKENESS])

    def direct(self) -> None:
        """A six-layer model, from real pairs alone. A CPU can do this one."""
        model = self._load("small", SMALL)
        schedule = self._schedule(4e-4, 1.3e-3, 6e-4, smoothing=0.05)
        self._train("direct", SMALL, model, self.data.parallel(), schedule)

    def both_ways(self) -> None:
        """The large model learns both directions, from real pairs alone."""
        model = self._load("large", TEACHER, 0.1, len(self.data.vocabulary))
        schedule = self._schedule(2e-4, 9e-4, 3e-4, decay=0.5)
        self._train("both_ways", TEACHER, model, self.data.parallel(reverse=0.5), schedule)

    def back(self) -> None:
        """It writes English for the Hindi-only text."""
        model = self._load("both_ways", TEACHER, outputs=len(self.data.vocabulary))
        pairs = self._translate(model, self._read("hindi.txt"), ["<reverse>"], beam=2)
        self._write("back.tsv", [(english, hindi) for hindi, english in pairs if english.isascii()])

    def teacher(self) -> None:
        """It goes on into Hindi alone, with those pairs too."""
        sources = [*self.data.parallel(), Source(self._read("back.tsv"), 1.0, "<back>")]
        schedule = self._schedule(1.7e-4, 8e-4, 3e-4, warmup=150)
        self._train("teacher", TEACHER, self._load("both_ways", TEACHER, 0.13), sources, schedule)

    def forward(self) -> None:
        """It writes Hindi for the English-only text, and then for as many real pairs as it can."""
        seen = [line.split("\t")[0] for source in self.data.parallel() for line in source.lines]
        random.Random(0).shuffle(seen)
        english = list(dict.fromkeys(self._read("english.txt") + seen))
        pairs = self._translate(self._load("teacher", TEACHER), english, [], beam=4)
        self._write("forward.tsv", pairs)

    def student(self) -> None:
        """The bundled model learns all of these pairs, and the teacher's probabilities for them."""
        sources = [
            *self.data.parallel(scale=0.8),
            Source(self._read("back.tsv"), 0.8, "<back>"),
            Source(self._read("forward.tsv"), 1.0),
        ]
        schedule = self._schedule(5e-4, 1.3e-3, 6e-4, smoothing=0.0)
        model, teacher = self._load("small", STUDENT, 0.05), self._load("teacher", TEACHER)
        self._train("student", STUDENT, model, sources, schedule, teacher)

    def _schedule(self, encoder: float, decoder: float, table: float, **more: float) -> Schedule:
        common = {"betas": (0.9, 0.99), "warmup": 300, "schedule": "linear", "average": 400}
        common |= {"minutes": self.minutes, "patience": 0, "validate_every": 12 * self.rows}
        return Schedule("muon", decoder, encoder, table, **common | more)

    def _load(
        self, name: str, shape: Shape, dropout: float = 0.0, outputs: int = HINDI_PIECES
    ) -> Transformer:
        """A starting encoder, or the model of an earlier stage."""
        path = self.data.folder / name
        if path.is_dir():
            path /= json.loads((path / "config.json").read_bytes())["weights"]
        model = started(load_weights(path.with_suffix(".safetensors")), shape, outputs, dropout)
        return model.to(self.team.device).eval()

    def _read(self, name: str) -> list[str]:
        return read_lines(self.data.folder / f"{name}.xz")

    def _write(self, name: str, pairs: list[tuple[str, ...]]) -> None:
        write_lines(self.data.folder / f"{name}.xz", map("\t".join, pairs), preset=0)
        print(f"{name}: {len(pairs):,} pairs")

    def _train(
        self,
        name: str,
        shape: Shape,
        model: Transformer,
        sources: list[Source],
        schedule: Schedule,
        teacher: Transformer | None = None,
    ) -> None:
        """Leaves a model folder, whose config.json is written last."""
        (folder := self.data.folder / name).mkdir(exist_ok=True)
        english, hindi = zip(*(line.split("\t") for line in self._read("dev.tsv")), strict=True)
        dev = [
            *zip(
                self.data.vocabulary.encode([*english]),
                self.data.hindi.encode([*hindi]),
                strict=True,
            )
        ]
        dev = [pair for pair in dev if max(map(len, pair)) < ROW]
        trainer = Trainer(model, schedule, self.team, folder, teacher)
        for network in filter(None, (model, teacher) if model.device.type == "cuda" else ()):
            for layer in (*network.encoder, *network.decoder):
                layer.compile()  # like layers share the result, so this takes seconds
        feed = Stream(partial(self.data.pairs, sources), self.rows, name, self.workers)
        for _ in trainer.run(feed, [*Buckets(dev, self.rows * ROW).epoch(0)], int8=True):
            pass
        files = (
            Subwords(side.serialized_model_proto()).save(folder / stem).name
            for stem, side in {
                "source": self.data.vocabulary,
                "target": self._written(model),
            }.items()
        )
        config = Config("en", "hi", to_builtins(shape), 70, *files, trainer.winner.name)
        config._replace(checked=True, stretch=3.0, beam=2 if teacher else BEAM).save(folder)
        kept = self._load(name, shape, outputs=len(model.output_bias))
        written = self._search(kept, [source for source, _ in dev], beam=1)
        wanted = self.data.hindi.decode([target for _, target in dev])
        print(f"{name}: dev {sacrebleu.corpus_bleu(written, [wanted], force=True)}")

    def _written(self, model: Transformer) -> SentencePieceProcessor:
        return self.data.hindi if len(model.output_bias) == HINDI_PIECES else self.data.vocabulary

    def _search(self, model: Transformer, sources: list[list[int]], beam: int) -> list[str]:
        found = search(model, sources, Search(beam))
        return self.data.vocabulary.decode([h[0].pieces if h and h[0].ended else [] for h in found])

    def _translate(
        self, model: Transformer, texts: list[str], tags: list[str], beam: int
    ) -> list[tuple[str, str]]:
        """Plausible translations of the first texts, until the time is up."""
        deadline, pairs = time.monotonic() + 60 * self.minutes, []
        first = [self.data.tags[tag] for tag in tags]
        while texts and time.monotonic() < deadline:
            chunk, texts = texts[:_CHUNK], texts[_CHUNK:]
            sources = [first + pieces for pieces in self.data.vocabulary.encode(chunk)]
            made = zip(chunk, self._search(model, sources, beam), strict=True)
            pairs += [pair for pair in made if _plausible(*pair)]
        return pairs


def _plausible(source: str, answer: str) -> bool:
    words = answer.split()
    return (
        0.6 < (len(answer) + 8) / (len(source) + 8) < 1.6
        and len(set(words)) > 0.55 * len(words)
        and not {"\t", "\n", "\ufffd"} & set(answer)
        and set(_NUMBER.findall(source)) <= set(_NUMBER.findall(answer))
    )
