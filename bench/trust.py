"""How far the Hindi can be trusted: the challenge sets, confidence, glossaries and speech."""

import random
import re
import sys
from collections import defaultdict
from itertools import batched

import numpy as np

from bench.challenge import challenge
from bench.inputs import Inputs
from bench.race import PEERS, run, table, words
from translatish.corpus.read import read_aligned, read_pairs
from translatish.lines import Timed
from translatish.metrics.bleu import Bleu
from translatish.translate import Glossary, Translator

_PASSAGES, _PASSAGE = 40, 10  # of the talks, and sentences in each


def _test_set(inputs: Inputs, name: str) -> tuple[list[str], list[str]]:
    pairs = read_aligned(*(str(inputs.data / f"mt/{name}.{side}") for side in ("en", "hi")))
    english, hindi = map(list, zip(*pairs, strict=True))
    return english, hindi


def _chrf(answers: list[str], references: list[str]) -> str:
    return f"{Bleu().corpus(zip(answers, references, strict=True)).chrf:.2f}"


def challenges(inputs: Inputs, rounds: int) -> None:
    rows = []
    for name in "first", "second", "third", "fourth", "fifth":
        for unchecked in True, False:
            passed = challenge(name, unchecked=unchecked)
            passed["all"] = [result for kind in passed.values() for result in kind]
            label = f"{name}{', --unchecked' * unchecked}"
            rows.append([label, *(f"{sum(kind)}/{len(kind)}" for kind in passed.values())])
    table("Challenge sets", ["Set", *passed], rows)


def confidence(inputs: Inputs, rounds: int) -> None:
    rows, translator = [], Translator()
    for name in "flores_dev", "newstest2014", "talks":
        english, hindi = _test_set(inputs, name)
        answers, scores = zip(
            *(found[0] for found in translator.candidates(english, scores=True)), strict=True
        )
        pairs = [*zip(answers, hindi, strict=True)]
        chrfs, whole = [score.chrf for score in Bleu().sentences(pairs)], Bleu().corpus(pairs)
        spearman = np.corrcoef(*np.argsort(np.argsort([scores, chrfs])))[0, 1]
        rows.append([name, f"{spearman:.3f}", f"{whole.bleu:.2f} / {whole.chrf:.2f}"])
    table("--scores against sentence chrF++", ["Set", "Spearman", "BLEU / chrF++"], rows)


def glossary(inputs: Inputs, rounds: int) -> None:
    """The terms are FreeDict's, where the references use them every time."""
    entries = dict(read_pairs(inputs.data / "corpus/freedict.tsv.xz"))
    everything = Glossary(entry for entry in entries.items() if len(entry[0]) > 4)
    english, hindi = _test_set(inputs, "flores_dev")
    followed = defaultdict(list)
    for source, reference in zip(english, hindi, strict=True):
        for use in everything.uses(source):
            followed[use.term].append(use.term.count_in(reference))
    terms = Glossary(term for term, counts in followed.items() if all(counts))
    kept = Glossary((term, "") for term in terms.english)
    english, hindi = zip(
        *(pair for pair in zip(english, hindi, strict=True) if any(terms.uses(pair[0]))),
        strict=True,
    )
    rows = []
    for name, given, wanted in (
        ("None", None, terms),
        ("Hindi", terms, terms),
        ("English", kept, kept),
    ):
        answers = Translator(glossary=given).best(english)
        met = [
            use.term.count_in(answer) > 0
            for source, answer in zip(english, answers, strict=True)
            for use in wanted.uses(source)
        ]
        rows.append([name, f"{sum(met)} of {len(met)}", _chrf(answers, list(hindi))])
    title = f"{len(terms.english)} terms in {len(english)} sentences of FLORES dev"
    table(title, ["Glossary", "Honoured", "chrF++"], rows)


def spoken(inputs: Inputs, rounds: int) -> None:
    """Passages are scored whole, since a recogniser need not divide them as the text does."""
    english, hindi = (
        [*batched(side[: _PASSAGES * _PASSAGE], _PASSAGE, strict=True)]
        for side in _test_set(inputs, "talks")
    )
    script = inputs.lines("talks.tsv", map("\t".join, english))
    (folder := inputs.scratch / "talks").mkdir(exist_ok=True)
    run(f"{words(sys.executable, PEERS / 'speak.py', folder)} < {words(script)}")
    heard = defaultdict(list)
    for line in run(
        f"{words('ts-asr', *sorted(folder.iterdir()))} | ts-translate"
    ).output.splitlines():
        heard[Timed.parse(line).source].append(Timed.parse(line).text)
    clean, dice, translator = [*map(" ".join, english)], random.Random(0), Translator()
    texts = {
        "Clean text": clean,
        "With fillers and stutters put in": [_stumbling(text, dice) for text in clean],
        "No capitals or punctuation": [re.sub(r'[,;:!?"]|\.(?!\d)', "", t).lower() for t in clean],
    }
    answers = {name: translator.best(text) for name, text in texts.items()}
    answers["Spoken, through ts-asr"] = [*map(" ".join, heard.values())]
    rows = ([name, _chrf(text, [*map(" ".join, hindi)])] for name, text in answers.items())
    table(f"{_PASSAGES * _PASSAGE} sentences of the talks", ["Input", "chrF++"], rows)


def _stumbling(text: str, dice: random.Random) -> str:
    said = []
    for word in text.split():
        if word.islower() and word.isalpha() and dice.random() < 0.14:
            said.append(dice.choice(["um,", "uh,", "er,", f"{word}," if len(word) < 4 else "um"]))
        said.append(word)
    return " ".join(said)
