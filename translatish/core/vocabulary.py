"""SentencePiece vocabularies cut from XLM-R's, whose pieces multilingual encoders know."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

_FIRST = ("<pad>", "<unk>", "<s>", "</s>")
PAD, UNK, BOS, EOS = range(len(_FIRST))
_Piece = ModelProto.SentencePiece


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
        for name in (*_FIRST, *tags)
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
