"""Making vocabularies: learning one from text, or cutting one from a multilingual encoder's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from translatish.models.vocabulary import BOS, EOS, PAD, SPECIAL, UNK, Subwords, Table, Vocabulary

_Piece = ModelProto.SentencePiece
_MOST_SENTENCES = 500_000  # that SentencePiece learns from


def learn_vocabulary(texts: Sequence[str], kind: str, size: int, min_frequency: int) -> Vocabulary:
    """At most `size` pieces, the special ones included."""
    if kind != "sentencepiece":
        split = Table(kind, []).split
        counts = Counter(piece for text in texts for piece in split(text))
        common = (p for p, times in counts.items() if times >= min_frequency and p not in SPECIAL)
        return Table(kind, sorted(common, key=lambda p: (-counts[p], p))[: size - len(SPECIAL)])
    model = BytesIO()
    ids: dict[str, Any] = {"pad_id": PAD, "unk_id": UNK, "bos_id": BOS, "eos_id": EOS}
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts[:: len(texts) // _MOST_SENTENCES + 1]),
        model_writer=model,
        model_type="bpe",  # on a small corpus, the unigram trainer leaves common words in bits
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",  # the model writes what its corpus has
        num_threads=1,  # so that the result repeats
        minloglevel=2,
        **ids,
    )
    return Subwords(model.getvalue())


def cut_vocabulary(
    original: bytes, tags: Sequence[str], sides: Sequence[tuple[str, Counter[str], int]]
) -> bytes:
    """Each side is an alphabet, word counts, and the size that its commonest pieces fill up to.

    Tags are control pieces, which no text can spell. Bytes stand in for missing characters.
    """
    proto = ModelProto.FromString(original)
    proto.trainer_spec.byte_fallback = True
    scores = {
        piece.piece: piece.score
        for piece in proto.pieces
        # Numbers are spelt a digit at a time, which makes them easy to copy.
        if piece.type == _Piece.NORMAL
        and (len(piece.piece.lstrip("▁")) < 2 or not any(map(str.isdigit, piece.piece)))
    }
    special = [
        _Piece(piece=name, type=_Piece.UNKNOWN if name == "<unk>" else _Piece.CONTROL)
        for name in (*SPECIAL, *tags)
    ] + [_Piece(piece=f"<0x{byte:02X}>", type=_Piece.BYTE) for byte in range(256)]

    def with_only(names: Iterable[str]) -> bytes:
        return _serialised(proto, special + [_Piece(piece=n, score=scores[n]) for n in names])

    whole = SentencePieceProcessor(model_proto=with_only(scores))
    kept: list[str] = []
    for alphabet, words, size in sides:
        ranked = [whole.id_to_piece(id) for id, _ in count_pieces(whole, words).most_common()]
        names = dict.fromkeys([*kept, "▁", *alphabet, *ranked])
        kept = [name for name in names if name in scores][: size - len(special)]
    return with_only(kept)


def count_pieces(vocabulary: SentencePieceProcessor, words: Counter[str]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for pieces, times in zip(vocabulary.encode(list(words)), words.values(), strict=True):
        for piece in pieces:
            counts[piece] += times
    return counts


def first_pieces(model: bytes, size: int) -> SentencePieceProcessor:
    """Spells text with the first `size` pieces alone, under the same ids."""
    proto = ModelProto.FromString(model)
    pieces = ModelProto.FromString(model).pieces[:size]
    return SentencePieceProcessor(model_proto=_serialised(proto, pieces))


def _serialised(proto: Any, pieces: Sequence[Any]) -> bytes:
    del proto.pieces[:]
    proto.pieces.extend(pieces)
    proto.trainer_spec.vocab_size = len(pieces)
    return bytes(proto.SerializeToString())
