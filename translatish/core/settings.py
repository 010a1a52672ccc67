"""What a network looks like, and how it is trained. docs/training.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Natural = Annotated[int, Meta(ge=0)]
Size = Annotated[int, Meta(ge=1, le=16_384)]
Depth = Annotated[int, Meta(ge=1, le=100)]
Positive = Annotated[float, Meta(gt=0, le=1e9)]
Share = Annotated[float, Meta(ge=0, lt=1)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Shape(Settings, frozen=True):
    architecture: Literal["rnn", "gru", "lstm", "bytenet", "transformer", "hub"] = "transformer"
    embedding: Size = 256
    hidden: Size = 512
    encoder_hidden: Size | None = None
    layers: Depth = 2
    decoder_layers: Depth | None = None
    bidirectional: bool = False
    attention: Literal["none", "bahdanau", "luong"] = "none"
    kernel: Depth = 3
    dilation: bool = True
    heads: Depth = 4
    tied: bool = False  # the target's pieces are the first rows of the source's table

    def __post_init__(self) -> None:
        recurrent = self.architecture in ("rnn", "gru", "lstm")
        if self.architecture == "transformer" and self.embedding % self.heads:
            raise ValueError("heads must divide embedding")
        if self.bidirectional and self.hidden % 2:
            raise ValueError("the two directions share hidden, so it must be even")
        if not recurrent and (self.bidirectional or self.attention != "none"):
            raise ValueError("bidirectional and attention are for rnn, gru and lstm")
        if recurrent and self.decoder_layers not in (None, self.layers):
            raise ValueError("a recurrent decoder has as many layers as its encoder")
        if self.architecture != "transformer" and (self.encoder_hidden or self.tied):
            raise ValueError("encoder_hidden and tied are for a transformer")


class Schedule(Settings, frozen=True):
    optimiser: Literal["adam", "rmsprop", "muon"] = "adam"
    rate: Positive = 1e-3
    encoder_rate: Positive | None = None
    table_rate: Positive | None = None
    betas: tuple[Share, Share] = (0.9, 0.98)
    clip: Positive = 1.0
    dropout: Share = 0.2
    smoothing: Share = 0.1
    batch_tokens: Count = 2000
    batch_sentences: Count | None = None
    bucket: bool = True
    epochs: Count = 30
    minutes: Positive | None = None
    warmup: Natural = 0
    schedule: Literal["constant", "plateau", "inverse_sqrt", "linear"] = "plateau"
    plateau: Natural = 3
    decay: Annotated[float, Meta(gt=0, le=1)] = 0.7
    patience: Natural = 7
    validate_every: Natural = 0
    average: Natural = 100
    precision: Literal["auto", "float32"] = "auto"
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 42

    def __post_init__(self) -> None:
        if self.schedule == "inverse_sqrt" and not self.warmup:
            raise ValueError("inverse_sqrt needs a warmup")
