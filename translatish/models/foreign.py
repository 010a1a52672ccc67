"""Other people's translation models in a CTranslate2 folder: how their text is cut and framed."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self

from langcodes import Language, tag_is_valid
from sentencepiece import SentencePieceProcessor

from translatish.errors import InputError, needing

END = "</s>"
_MARKS = "<s>", END, "<pad>"
# The languages of NLLB, mBART, M2M-100, and Marian's models with several targets.
_CODE = re.compile(r"([a-z]{3}_[A-Z][a-z]{3})|([a-z]{2})_[A-Z]{2}|__([a-z]{2,3})__|>>(\w+)<<")
_PIECES = (  # the SentencePiece models of the source and the target
    ("source.spm", "target.spm"),
    ("source.model", "target.model"),
    ("sentencepiece.bpe.model", "sentencepiece.bpe.model"),
)
_FIRST_MBART = 25  # languages; it alone puts the source's code last


class Cutter(NamedTuple):
    split: Callable[[str], list[str]]
    join: Callable[[list[str]], str]


class Framing(NamedTuple):
    """The pieces that go around a source, and those that its translation is made to begin with."""

    before: list[str]
    after: list[str]
    prefix: list[str]


class Foreign(NamedTuple):
    source: str
    target: str
    framing: Framing
    cutter: Cutter

    @classmethod
    def open(cls, path: Path, source: str | None, target: str | None) -> Self:
        """English to Hindi, unless the model has only another pair."""
        try:
            own = _settings(path / "tokenizer_config.json")
            codes = _codes(path)
            many = any(not code.startswith(">>") for code in codes)
            if not many:
                source = _only(path, source, own.get("source_lang"), "reads")
            if not codes:
                target = _only(path, target, own.get("target_lang"), "writes")
            source, target = source or "en", target or "hi"
            config = _settings(path / "config.json")
            end = [] if config.get("add_source_eos") else [END]
            into = [_pick(path, codes, target)] if codes else []
            if not many:
                framing = Framing(into, end, [])
            elif len(codes) == _FIRST_MBART:
                framing = Framing([], [*end, _pick(path, codes, source)], into)
            else:
                start = [END] if config.get("decoder_start_token", END) is None else []
                framing = Framing([_pick(path, codes, source)], end, start + into)
            return cls(_short(source), _short(target), framing, _cutter(path))
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(path, f"not a translation model that can be read ({error})") from error

    def encode(self, text: str) -> list[str]:
        return [*self.framing.before, *self.cutter.split(text), *self.framing.after]

    def decode(self, pieces: list[str]) -> str:
        words = [piece for piece in pieces if piece not in _MARKS and not _CODE.fullmatch(piece)]
        return " ".join(self.cutter.join(words).split())


def _settings(path: Path) -> dict[str, str]:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _codes(folder: Path) -> list[str]:
    for path in sorted(folder.glob("s*_vocabulary.*")):  # shared, or the source's
        text = path.read_text("utf-8")
        pieces = json.loads(text) if path.suffix == ".json" else text.split("\n")
        return [*filter(_CODE.fullmatch, pieces)]
    raise ValueError("it has no vocabulary")


def _short(code: str) -> str:
    """hi for hin_Deva, hi_IN or __hi__. A script stays where it is not the usual one."""
    tag = next(filter(None, found.groups())) if (found := _CODE.fullmatch(code)) else code
    return (
        str(Language.get(tag).simplify_script().prefer_macrolanguage())
        if tag_is_valid(tag)
        else tag
    )


def _pick(folder: Path, codes: list[str], wanted: str) -> str:
    short = _short(wanted)
    for fitting in (
        [code for code in codes if code.strip("_<>").casefold() == wanted.casefold()],
        [code for code in codes if _short(code) == short],
        [code for code in codes if _short(code).partition("-")[0] == short],
    ):
        if len(fitting) > 1:
            raise InputError(folder, f"{wanted} could be {' or '.join(fitting)}; name one")
        if fitting:
            return fitting[0]
    raise InputError(folder, f"it has no language with the code {wanted}")


def _only(folder: Path, wanted: str | None, own: str | None, verb: str) -> str | None:
    """Marian names a group of languages, such as `mul` or `a+b`, where it has several."""
    if not own or not re.fullmatch(r"[a-z]{2,3}", own) or (verb, len(_short(own))) == ("reads", 3):
        return wanted
    if wanted and _short(wanted) != _short(own):
        raise InputError(folder, f"it {verb} {own}, not {wanted}")
    return own


def _cutter(folder: Path) -> Cutter:
    if names := next((pair for pair in _PIECES if (folder / pair[0]).exists()), None):
        reads, writes = (
            SentencePieceProcessor(model_proto=(folder / name).read_bytes()) for name in names
        )
        return Cutter(
            lambda text: reads.encode(text, out_type=str),
            lambda pieces: writes.decode_pieces(pieces).replace("▁", " ") if pieces else "",
        )
    if not (folder / "tokenizer.json").exists():
        raise ValueError("copy its SentencePiece models or tokenizer.json into the folder")
    with needing("hub"):
        from tokenizers import Tokenizer
    tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
    tokenizer.encode_special_tokens = True  # a user's "</s>" stays text
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return Cutter(
        lambda text: tokenizer.encode(text, add_special_tokens=False).tokens,
        tokenizer.decoder.decode,
    )
