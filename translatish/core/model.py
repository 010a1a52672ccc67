"""A network with its vocabularies: what a model folder holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from translatish.core.bytenet import ByteNet
from translatish.core.network import Network
from translatish.core.recurrent import Recurrent
from translatish.core.search import Hypothesis, Search, search
from translatish.core.settings import Shape
from translatish.core.transformer import Transformer
from translatish.core.weights import fill, load_weights
from translatish.errors import InputError
from translatish.models.folder import Config, ModelFolder
from translatish.models.vocabulary import Vocabulary


def build(shape: Shape, sources: int, targets: int, dropout: float = 0.0) -> Network:
    """At random, for vocabularies of these sizes."""
    kinds: dict[str, type[Transformer | ByteNet]] = {"transformer": Transformer, "bytenet": ByteNet}
    return kinds.get(shape.architecture, Recurrent)(shape, sources, targets, dropout)


class Model(NamedTuple):
    config: Config
    network: Network
    source: Vocabulary
    target: Vocabulary

    @classmethod
    def load(cls, folder: ModelFolder, dropout: float = 0.0) -> Self:
        try:
            shape = msgspec.convert(folder.config.shape, Shape)
        except msgspec.ValidationError as error:
            raise InputError(folder.path / "config.json", error) from error
        if shape.architecture == "hub":
            from translatish.core.pretrained import open_pretrained

            languages = folder.config.source, folder.config.target
            network, source, target = open_pretrained(folder.vocabulary, *languages, dropout, False)
        else:
            source, target = folder.vocabularies()
            network = build(shape, len(source), len(target), dropout)
        fill(network, load_weights(folder.weights), folder.weights)
        return cls(folder.config, network.eval(), source, target)

    def save_vocabularies(self, folder: Path) -> Config:
        """Returns the config that names them."""
        source, target = self.source.save(folder / "source"), self.target.save(folder / "target")
        return self.config._replace(vocabulary=source.name, target_vocabulary=target.name)

    def read(self, text: str) -> list[int]:
        return self.source.encode(self.config.plain(text))

    def search(self, texts: Sequence[str], beam: int, nbest: int = 1) -> list[list[Hypothesis]]:
        how = Search(beam, nbest, self.config.length_penalty, self.config.stretch)
        return search(self.network, [*map(self.read, texts)], how)

    def translate(self, texts: Sequence[str], beam: int) -> list[str]:
        """Empty for a text that is too long for the network."""
        return [self.target.decode(h[0].pieces) if h else "" for h in self.search(texts, beam)]
