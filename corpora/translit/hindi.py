"""python -m corpora.translit.hindi STEP ...: the Hindi training files."""

import math
import random
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from translatish.files import read_lines, write_text

_WORD = re.compile("[ऄ-ह][ऀ-ॣ]*")
_MOST_WORDS, _LONGEST = 200_000, 20
_SPELLINGS = 6


def sentences(corpora: Path) -> Iterator[str]:
    """The Hindi of the whole corpus, each sentence once."""
    lines = (line for path in sorted(corpora.glob("corpus/*.xz")) for line in read_lines(path))
    hindi = dict.fromkeys(line.split("\t")[:2][-1] for line in lines)
    for text in hindi:
        yield re.sub("[\u200c\u200d]", "", unicodedata.normalize("NFC", text))


def read(corpora: Path, folder: Path) -> None:
    """A spelling comes as often as people gave it, up to three times."""
    for part, names in {"train": ["train", "aksharantar-train"], "dev": ["dev"]}.items():
        rows = [row.split("\t") for n in names for row in read_lines(corpora / f"xlit/{n}.tsv")]
        rows = [row for row in rows for _ in range(min(3, int(row[2])))]
        write_text(folder / f"roman-{part}.tsv", (f"{h}\t{r}\n" for h, r, _ in rows))
        write_text(folder / f"real-{part}.tsv", (f"{r}\t{h}\n" for h, r, _ in rows))
    counts = Counter(word for text in sentences(corpora) for word in _WORD.findall(text))
    common = [(w, n) for w, n in counts.most_common(_MOST_WORDS) if n > 1 and len(w) <= _LONGEST]
    write_text(folder / "words.tsv", (f"{word}\t{times}\n" for word, times in common))


def spell(folder: Path) -> None:
    """The model that writes Roman letters gives each word's likeliest spellings."""
    from translatish.core.devices import Team
    from translatish.core.model import Model
    from translatish.models.folder import ModelFolder

    model = Model.load(ModelFolder.open(folder / "roman"))
    model.network.to(Team.alone().device)
    words = [line.split("\t")[0] for line in read_lines(folder / "words.tsv")]
    rows = (
        f"{word}\t{model.target.decode(one.pieces)}\t{math.exp(one.log_probability):.3f}\n"
        for word, found in zip(words, model.search(words, _SPELLINGS, _SPELLINGS), strict=True)
        for one in found
        if one.ended and one.pieces
    )
    write_text(folder / "spelt.tsv", rows)


def pairs(folder: Path) -> None:
    """The real pairs twice, and spellings drawn for each word: more for the commoner ones."""
    dice, options = random.Random(0), {}
    for word, roman, chance in (line.split("\t") for line in read_lines(folder / "spelt.tsv")):
        options.setdefault(word, {})[roman] = float(chance) + 1e-3
    lines = [*read_lines(folder / "real-train.tsv")] * 2
    for word, times in (line.split("\t") for line in read_lines(folder / "words.tsv")):
        if known := options.get(word):
            draws = min(8, int(times).bit_length() - 1)
            lines += [f"{r}\t{word}" for r in dice.choices([*known], [*known.values()], k=draws)]
    write_text(folder / "train.tsv", (f"{line}\n" for line in lines))


if __name__ == "__main__":
    {"read": read, "spell": spell, "pairs": pairs}[sys.argv[1]](*map(Path, sys.argv[2:]))
