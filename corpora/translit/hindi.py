"""python -m corpora.translit.hindi STEP ...: the Hindi training files."""

import math
import random
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from shutil import copyfile
from sys import intern

from corpora.translit.ngrams import KneserNey, ngram_costs
from translatish.compute import allowed_cores
from translatish.files import read_lines, write_text
from translatish.models.folder import ModelFolder
from translatish.translit.hindi import BEAM, COMPLETE, merged
from translatish.translit.lexicon import Options, save_lexicon
from translatish.translit.speller import Speller

_HERE = Path(__file__).parent
_STOP = re.compile("[।?!]")
_COMMON, _CHATTED = 20_000, 3_000  # words
_OUTRANKED = 4.0  # for other words, where chat.tsv lists a spelling
_RARE_SPELLING = 0.01
_LISTED, _CLIPPED = 0.5, 1.5  # what a listed spelling costs, and one that has lost its vowels
_WORD = re.compile("[ऄ-ह][ऀ-ॣ]*")
_MOST_WORDS, _LONGEST = 200_000, 20
_SPELLINGS = 5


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
    speller = Speller(folder / "roman", allowed_cores())
    words = [row[0] for row in _rows(folder / "words.tsv")]
    rows = (
        f"{word}\t{roman}\t{math.exp(-cost):.3f}\n"
        for word, found in zip(words, speller.spell(words, _SPELLINGS), strict=True)
        for roman, cost in found.items()
        if roman
    )
    write_text(folder / "spelt.tsv", rows)


def pairs(folder: Path) -> None:
    """The real pairs twice, and spellings drawn for each word: more for the commoner ones."""
    dice, options = random.Random(0), {}
    for word, roman, chance in _rows(folder / "spelt.tsv"):
        options.setdefault(word, {})[roman] = float(chance) + 1e-3
    lines = [*read_lines(folder / "real-train.tsv")] * 2
    for word, times in _rows(folder / "words.tsv"):
        if known := options.get(word):
            draws = min(8, int(times).bit_length() - 1)
            lines += [f"{r}\t{word}" for r in dice.choices([*known], [*known.values()], k=draws)]
    write_text(folder / "train.tsv", (f"{line}\n" for line in lines))


def pack_roman(folder: Path, target: Path) -> None:
    """Common words are looked up. Where people's own spellings are known, those count too."""
    _pack(folder / "roman", target)
    common = {row[0] for row in islice(_rows(folder / "words.tsv"), _COMMON)}
    spellings: dict[str, Options] = {}
    for word, roman, chance in _rows(folder / "spelt.tsv"):
        if word in common and len(spellings.setdefault(word, {})) < 3:
            spellings[word][roman] = -math.log(float(chance) + 1e-3)
    for word, roman in _rows(_HERE / "usual.tsv"):
        others = {other: cost + 1 for other, cost in spellings.get(word, {}).items()}
        spellings[word] = others | {roman: 0}
    save_lexicon(target, spellings, {})


def pack_hindi(folder: Path, corpora: Path, target: Path) -> None:
    """The network's answers for the spellings of common words are stored, to save time."""
    _pack(folder / "hindi", target)
    ranks = {row[0]: rank for rank, row in enumerate(_rows(folder / "words.tsv"))}
    spellings: dict[str, Options] = defaultdict(dict)

    def offer(roman: str, word: str, cost: float) -> None:
        spellings[roman] = merged(spellings[roman], {word: cost})

    for word, roman, chance in _rows(folder / "spelt.tsv"):
        if float(chance) >= _RARE_SPELLING:
            offer(roman, word, cost := _LISTED - math.log(float(chance)))
            for clipped in _clipped(roman) if ranks[word] < _CHATTED else ():
                offer(clipped, word, cost + _CLIPPED)
    for roman, word in _rows(folder / "real-train.tsv"):
        offer(roman, word, _LISTED + 1)
    for word, roman in _rows(_HERE / "usual.tsv"):
        offer(roman, word, _LISTED)
    common = [
        s for s, known in spellings.items() if any(ranks.get(w, 1e9) < _COMMON for w in known)
    ]
    for roman, options in zip(
        common, Speller(target, allowed_cores()).spell(common, BEAM), strict=True
    ):
        spellings[roman] = merged(options, spellings[roman]) | {COMPLETE: 0}
    for roman, words in _rows(_HERE / "chat.tsv"):
        others = {word: cost + _OUTRANKED for word, cost in spellings[roman].items()}
        spellings[roman] = others | {w: n / 2 for n, w in enumerate(words.split())} | {COMPLETE: 0}
    split = (_WORD.findall(part) for text in sentences(corpora) for part in _STOP.split(text))
    bigrams = KneserNey(([*map(intern, words)] for words in split if words), (1, 3))
    save_lexicon(target, spellings, ngram_costs({bigrams: 1}))


def _pack(run: Path, target: Path) -> None:
    """A run's best weights and its vocabularies alone."""
    model = ModelFolder.open(run)
    target.mkdir(parents=True, exist_ok=True)
    for path in model.vocabulary, model.target_vocabulary:
        copyfile(path, target / path.name)
    copyfile(model.weights, target / "weights.safetensors")
    model.config._replace(weights="weights.safetensors").save(target)


def _clipped(roman: str) -> set[str]:
    """Chat drops the short a, any or all of them: rha, mtlb."""
    first, *parts = re.split(r"(?<=[^aeiou])a(?=[^aeiou])", roman)
    joints = product(["a", ""], repeat=len(parts))
    return {first + "".join(map(str.__add__, joint, parts, strict=True)) for joint in joints} - {
        roman
    }


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for line in read_lines(path) if not line.startswith("#"))


if __name__ == "__main__":
    steps = {step.__name__: step for step in (read, spell, pairs, pack_roman, pack_hindi)}
    steps[sys.argv[1]](*map(Path, sys.argv[2:]))
