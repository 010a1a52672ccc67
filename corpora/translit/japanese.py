"""python -m corpora.translit.japanese STEP ...: the Japanese training files."""

import sys
from collections import Counter
from math import log
from pathlib import Path

from corpora.translit.ngrams import ngram_costs
from corpora.translit.readings import Phrase, Reader
from translatish.files import read_lines, write_text
from translatish.translit.kana import to_romaji
from translatish.translit.lexicon import Options, save_lexicon

_LEAST, _DISCOUNT = (1, 2, 2), 1.4  # everyday sentences count twice
_EVERYDAY = 248_277  # the file's first sentences are Tatoeba's; the rest are an encyclopedia's
_DEV_EVERY = 200


def read(sentences: Path, folder: Path) -> None:
    """Everyday sentences come twice, with other readings. The dev set is of those alone."""
    reader, parts = Reader(), {"train": [], "dev": []}
    for number, sentence in enumerate(read_lines(sentences)):
        everyday = number < _EVERYDAY
        held = everyday and number % _DEV_EVERY == 0
        for _ in range(1 + (everyday and not held)):
            parts["dev" if held else "train"] += map(_line, reader.phrases(sentence))
    seen = {line.partition("\t")[2] for line in parts["train"]}
    parts["dev"] = [line for line in parts["dev"] if line.partition("\t")[2] not in seen]
    for name in "dev", "train":
        write_text(folder / f"{name}.words", parts[name])


def pairs(words: Path, target: Path) -> None:
    """Romaji and Japanese, each pair once."""
    rows = (line.replace(" ", "").split("\t") for line in dict.fromkeys(read_lines(words)))
    write_text(target, (f"{to_romaji(kana)}\t{text}\n" for kana, text in rows))


def test(published: Path, target: Path) -> None:
    """Without its third column, which is SwiftKey's output."""
    write_text(target, (line.rpartition("\t")[0] + "\n" for line in read_lines(published)))


def pack(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    readings: Counter[tuple[str, str]] = Counter()
    phrases = []
    for line in read_lines(folder / "train.words"):
        kana, words = (side.split() for side in line.split("\t"))
        readings.update(zip(kana, words, strict=True))
        phrases.append([*map(sys.intern, words)])
    totals = Counter(word for words in phrases for word in words)
    spellings: dict[str, Options] = {}
    for (reading, word), times in readings.items():
        spellings.setdefault(reading, {})[word] = log(totals[word] / times)
    save_lexicon(target, spellings, ngram_costs(lambda: phrases, _LEAST, _DISCOUNT))


def _line(phrase: Phrase) -> str:
    words, readings = zip(*phrase, strict=True)
    return f"{' '.join(readings)}\t{' '.join(words)}\n"


if __name__ == "__main__":
    {"read": read, "pairs": pairs, "test": test, "pack": pack}[sys.argv[1]](
        *map(Path, sys.argv[2:])
    )
