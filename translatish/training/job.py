"""A recipe with its text read and checked, and the model that it starts from."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np
import torch

from translatish.core.batches import Pair as Pieces
from translatish.core.model import Model, build
from translatish.core.settings import Shape
from translatish.core.vocabulary import learn_vocabulary
from translatish.corpus.read import Pair, read_aligned, read_pairs
from translatish.corpus.split import Splitter
from translatish.errors import InputError, TranslatishError
from translatish.files import read_lines
from translatish.models import catalogue, store
from translatish.models.folder import CONFIG, Config
from translatish.models.vocabulary import Vocabulary
from translatish.text import simplified
from translatish.training.recipe import Files, Recipe, Side

_DEV_SHARE, _DEV_MOST = 0.05, 1000
_SIZES = {"word": 50_000, "character": 10_000, "sentencepiece": 4_000}


class Job(NamedTuple):
    recipe: Recipe
    start: str | None
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]
    unpaired: list[str]  # in the target language

    @classmethod
    def read(cls, recipe: Recipe, start: str | None) -> Self:
        """With no dev set, one is held out of the training pairs."""
        data, sides = recipe.data, (recipe.source, recipe.target)
        if start and (recipe.model != Shape() or any(s != Side(s.language) for s in sides)):
            raise TranslatishError("--from fixes the shape and vocabularies; take their keys out")
        if start and data.back_translate:
            raise TranslatishError("data.back_translate cannot be used with --from")
        train, dev, test = (
            _pairs(f, sides) if f else [] for f in (data.train, data.dev, data.test)
        )
        if not dev:
            held = max(1, min(_DEV_MOST, round(_DEV_SHARE * len(train))))
            parts = list(Splitter(dev=held, test=0, seed=recipe.train.seed).parts(train))
            train, dev = ([pair for part, pair in parts if part == n] for n in ("train", "dev"))
        lines = read_lines(data.back_translate) if data.back_translate else []
        unpaired = [_plain(" ".join(line.split()), recipe.target) for line in lines]
        return cls(recipe, start, train, dev, test, [*filter(None, unpaired)])

    def identity(self) -> dict[str, Any]:
        """Equal for jobs that must give the same model."""
        digest = hashlib.sha256()
        for part in self[2:]:
            digest.update(msgspec.json.encode(part))
        recipe = msgspec.json.decode(msgspec.json.encode(self.recipe))
        return {"recipe": recipe, "from": self.start, "text": digest.hexdigest()}

    def reversed(self) -> Self:
        """The job that learns to write sources for the unpaired text."""
        sides = {"source": self.recipe.target, "target": self.recipe.source}
        train, dev = ([pair[::-1] for pair in pairs] for pairs in (self.train, self.dev))
        recipe = msgspec.structs.replace(self.recipe, **sides)
        return self._replace(recipe=recipe, train=train, dev=dev, test=[], unpaired=[])

    def vocabularies(self) -> tuple[Vocabulary, Vocabulary]:
        """Learnt from the training pairs alone."""
        sides = zip(
            (self.recipe.source, self.recipe.target), zip(*self.train, strict=True), strict=True
        )
        try:
            source, target = (
                learn_vocabulary(
                    texts, side.kind, side.size or _SIZES[side.kind], side.min_frequency
                )
                for side, texts in sides
            )
        except RuntimeError as error:
            raise TranslatishError(f"SentencePiece: {str(error).rpartition('] ')[2]}") from error
        return source, target

    def new_model(self, source: Vocabulary, target: Vocabulary) -> Model:
        recipe = self.recipe
        torch.manual_seed(recipe.train.seed)
        network = build(recipe.model, len(source), len(target), recipe.train.dropout)
        config = self._config(recipe.model)._replace(
            lowercase=recipe.source.lowercase, strip_punctuation=recipe.source.strip_punctuation
        )
        return Model(config, network, source, target)

    def starting_model(self) -> Model:
        """What `start` names: a folder of ours, the bundled model, or one of the hub's."""
        assert self.start
        dropout, config = self.recipe.train.dropout, Path(self.start, CONFIG)
        theirs = config.is_file() and b'"model_type"' in config.read_bytes()
        if self.start == catalogue.TRANSLATOR or (Path(self.start).exists() and not theirs):
            return Model.load(store.translator(self.start), dropout)
        if not theirs:
            store.location(self.start)  # refuses what is no hub name
        from translatish.core.pretrained import open_pretrained

        fresh = self._config(Shape("hub"))
        return Model(fresh, *open_pretrained(self.start, fresh.source, fresh.target, dropout))

    def encoded(self, model: Model, pairs: list[Pair], name: str) -> list[Pieces]:
        """Pairs that are too long are left out."""
        most = min(self.recipe.data.max_pieces, model.network.longest)
        every = ((model.read(source), model.target.encode(target)) for source, target in pairs)
        if not (fitting := [pair for pair in every if max(map(len, pair)) <= most]):
            raise TranslatishError(f"every {name} pair is longer than {most} pieces")
        return fitting

    def _config(self, shape: Shape) -> Config:
        recipe = self.recipe
        languages = recipe.source.language or "en", recipe.target.language or "hi"
        return Config(*languages, msgspec.to_builtins(shape), recipe.data.max_pieces)


def stretch(pairs: list[Pieces]) -> float:
    """How many times as long as its source a search must let an output grow."""
    ratios = [len(target) / (len(source) + 2) for source, target in pairs]
    return max(2.0, round(float(np.percentile(ratios, 99)) * 1.2, 1))


def _plain(text: str, side: Side) -> str:
    return simplified(text, side.lowercase, side.strip_punctuation)


def _pairs(files: Files, sides: tuple[Side, Side]) -> list[Pair]:
    read = read_pairs(files) if isinstance(files, str) else read_aligned(*files)
    pairs = ((_plain(source, sides[0]), _plain(target, sides[1])) for source, target in read)
    if not (whole := [pair for pair in pairs if all(pair)]):
        raise InputError(files if isinstance(files, str) else files[0], "it holds no pairs")
    return whole
