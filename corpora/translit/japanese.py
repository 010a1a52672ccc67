"""python -m corpora.translit.japanese STEP ...: the Japanese training files."""

import sys
from collections import Counter
from math import inf, log
from pathlib import Path

from corpora.translit.ngrams import KneserNey, ngram_costs
from corpora.translit.readings import Phrase, Reader
from translatish.files import read_lines, write_text
from translatish.translit.kana import to_romaji
from translatish.translit.lexicon import Options, save_lexicon

_MIXTURE = {"everyday": (0.85, (1, 1, 1)), "formal": (0.15, (1, 2, inf))}  # shares, least counts
_EVERYDAY = 248_277  # the file's first sentences are Tatoeba's; the rest are an encyclopedia's
_DEV_EVERY = 200


def read(sentences: Path, folder: Path) -> None:
    """Everyday sentences come twice, with other readings. The dev set is of those alone."""
    reader, parts = Reader(), {"dev": [], "formal": [], "everyday": []}
    for number, sentence in enumerate(read_lines(sentences)):
        name = "formal" if number >= _EVERYDAY else "everyday" if number % _DEV_EVERY else "dev"
        for _ in range(1 + (name == "everyday")):
            parts[name] += map(_line, reader.phrases(sentence))
    parts["train"] = parts["everyday"] + parts["formal"]
    seen = {line.partition("\t")[2] for line in parts["train"]}
    parts["dev"] = [line for line in parts["dev"] if line.partition("\t")[2] not in seen]
    for name, lines in parts.items():
        write_text(folder / f"{name}.words", lines)


def pairs(words: Path, target: Path) -> None:
    """Romaji and Japanese, each pair once."""
    rows = (line.replace(" ", "").split("\t") for line in dict.fromkeys(read_lines(words)))
    write_text(target, (f"{to_romaji(kana)}\t{text}\n" for kana, text in rows))


def test(published: Path, target: Path) -> None:
    """Without its third column, which is SwiftKey's output."""
    write_text(target, (line.rpartition("\t")[0] + "\n" for line in read_lines(published)))


def pack(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    readings, totals, models = Counter[tuple[str, str]](), Counter[str](), {}
    for name, (share, least) in _MIXTURE.items():
        phrases = set()
        for line in read_lines(folder / f"{name}.words"):
            kana, words = (side.split() for side in line.split("\t"))
            readings.update(zip(kana, words, strict=True))
            totals.update(words)
            phrases.add(tuple(map(sys.intern, words)))
        models[KneserNey(phrases, least)] = share
    spellings: dict[str, Options] = {}
    for (reading, word), times in readings.items():
        spellings.setdefault(reading, {})[word] = log(totals[word] / times)
    save_lexicon(target, spellings, ngram_costs(models))


def _line(phrase: Phrase) -> str:
    words, readings = zip(*phrase, strict=True)
    return f"{' '.join(readings)}\t{' '.join(words)}\n"


if __name__ == "__main__":
    {"read": read, "pairs": pairs, "test": test, "pack": pack}[sys.argv[1]](
        *map(Path, sys.argv[2:])
    )
