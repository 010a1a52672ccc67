"""python -m corpora.en_hi.prepare CORPORA CLONES FOLDER: all that comes before training."""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import torch
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor

from corpora.en_hi.data import HINDI_PIECES, PIECES, read_lines, write_lines
from corpora.en_hi.english import PLAIN, english_sentences, summary_sentences
from corpora.en_hi.lexicon import ENGLISH_WORD, learn_lexicon
from corpora.en_hi.variety import TAGS
from translatish.core.start import starting_weights
from translatish.core.vocabulary import count_pieces, cut_vocabulary
from translatish.core.weights import save_weights
from translatish.models.download import set_up_hub
from translatish.models.vocabulary import EOS

_ENCODERS = {"small": "MiniLM-L12-v2", "large": "mpnet-base-v2"}
_DEV_SOURCES = {"wmt_ape", "xquad", "geneval", "tico19", "ted2020", "knowindia", "3b1b", "pud"}
_DEV_PAIRS = 150  # from each
_RUN = 10  # words in a row that count as an overlap
_WORD = re.compile(r"[a-z0-9\u0900-\u0963]+")


class Excluded:
    """Text that must not be trained on: any sentence of it, or any long run of its words."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._runs = {run for line in lines for run in self._runs_of(line)}
        self.dropped = 0

    def without(self, lines: Iterable[str]) -> list[str]:
        lines = list(dict.fromkeys(lines))
        kept = [line for line in lines if self._runs.isdisjoint(self._runs_of(line))]
        self.dropped += len(lines) - len(kept)
        return kept

    @staticmethod
    def _runs_of(line: str) -> Iterable[tuple[str, ...]]:
        for words in map(_WORD.findall, line.lower().split("\t")):
            for start in range(max(1, len(words) - _RUN + 1) if words else 0):
                yield tuple(words[start : start + _RUN])


def prepare(corpora: Path, clones: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    dice = random.Random(0)
    sources = json.loads((corpora / "corpus/sources.json").read_bytes())
    texts = {s["name"]: _tidied(corpora / f"corpus/{s['name']}.tsv.xz") for s in sources}
    dev = [line for name in sorted(_DEV_SOURCES) for line in dice.sample(texts[name], _DEV_PAIRS)]
    tests = [*corpora.glob("mt/*.en"), *corpora.glob("mt/*.hi")]
    excluded = Excluded(chain(dev, *(path.read_text("utf-8").split("\n") for path in tests)))
    texts = {name: excluded.without(lines) for name, lines in texts.items()}
    pairs = [line.split("\t") for lines in texts.values() for line in lines]
    hindi = excluded.without(chain(*map(_tidied, sorted(corpora.glob("corpus/*.txt.xz")))))
    english = excluded.without(
        chain(english_sentences(clones), summary_sentences(corpora / "summary"))
    )
    print(f"{len(pairs)} pairs, {len(hindi)} Hindi, {len(english)} English")
    print(f"{excluded.dropped} lines overlap the test or dev sets, and are left out")

    texts["spellings"] = _spellings(corpora / "xlit", pairs)
    sources.append({"name": "spellings", "weight": 0.25, "marked": False})
    (folder / "sources.json").write_text(json.dumps(sources))
    for name, lines in (texts | {"dev": dev}).items():
        write_lines(folder / f"{name}.tsv.xz", lines)
    write_lines(folder / "hindi.txt.xz", hindi)
    write_lines(folder / "english.txt.xz", english)
    write_lines(folder / "lexicon.json.xz", [json.dumps(learn_lexicon(pairs))])
    english_side, hindi_side = zip(*pairs, strict=True)
    _write_start(folder, _words(english_side, english), _words(hindi_side, hindi), len(pairs))


def _tidied(path: Path) -> list[str]:
    """र्इ is how old font converters garble ई."""
    return [line.translate(PLAIN).replace("र्इ", "ई") for line in read_lines(path)]


def _words(*texts: Iterable[str]) -> Counter[str]:
    return Counter(word for line in chain(*texts) for word in line.split())


def _spellings(folder: Path, pairs: list[list[str]]) -> list[str]:
    """Words in both scripts, posing as names; none that is also an English word."""
    english = {word for pair in pairs for word in ENGLISH_WORD.findall(pair[0]) if word.islower()}
    rows = (
        line.split("\t")
        for name in ("train.tsv", "aksharantar-train.tsv")
        for line in (folder / name).read_text("utf-8").splitlines()
    )
    spelt = (f"{roman.capitalize()}\t{hindi}" for hindi, roman, _ in rows if roman not in english)
    return list(dict.fromkeys(spelt))


def _write_start(folder: Path, english: Counter[str], hindi: Counter[str], pairs: int) -> None:
    set_up_hub()
    from huggingface_hub import hf_hub_download

    original = Path(hf_hub_download("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"))
    letters = "".join(map(chr, [*range(0x21, 0x7F), *range(0x900, 0x980)])) + "£€₹°"
    sides = [(letters, hindi, HINDI_PIECES), ("", english, PIECES)]
    (folder / "vocab.model").write_bytes(cut_vocabulary(original.read_bytes(), TAGS, sides))
    theirs, ours = (SentencePieceProcessor(str(p)) for p in (original, folder / "vocab.model"))
    written = count_pieces(ours, english + hindi) + Counter({EOS: 2 * pairs})
    torch.manual_seed(0)
    for size, name in _ENCODERS.items():
        file = hf_hub_download(
            f"sentence-transformers/paraphrase-multilingual-{name}", "model.safetensors"
        )
        weights = starting_weights(load_file(file), theirs, ours, written)
        save_weights(weights, folder / f"{size}.safetensors", int8=True)


if __name__ == "__main__":
    prepare(*map(Path, sys.argv[1:]))
