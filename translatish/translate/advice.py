"""Words that a first translation got wrong, each with Hindi to offer the model in its place."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from translatish.translate.engine import Engine
from translatish.translate.glossary import Glossary, Term
from translatish.translate.names import garbled, spells
from translatish.translate.spellings import by_sound, is_word

_BEAM = 6
_NEAR_BEST = 0.85  # or else the model knows it as a word, or by another name: भारत for India


def advise[K](drafts: Mapping[K, tuple[str, str]], engine: Engine) -> dict[K, list[Term]]:
    """`drafts` holds English with its Hindi. A name that is asked for alone is spelt better."""
    doubted = {
        key: [name for name in garbled(*pair) if not any(_school()[0].uses(name))]
        for key, pair in drafts.items()
    }
    names, spelt = sorted({name for names in doubted.values() for name in names}), {}
    unknown = []  # to the model, even as words
    for name, found in zip(names, engine.search(names, _BEAM, _BEAM), strict=True):
        for text, score in reversed(found):
            if score >= _NEAR_BEST * found[0].score and spells(text, name):
                spelt[name] = text
        if found and name not in spelt and not is_word(found[0].text):
            unknown.append(name)
    spelt |= by_sound(unknown)
    advice = {
        key: [*_missed(*pair), *(Term(name, spelt[name]) for name in doubted[key] if name in spelt)]
        for key, pair in drafts.items()
    }
    return {key: terms for key, terms in advice.items() if terms}


def _missed(english: str, hindi: str) -> list[Term]:
    """With a capital inside a sentence, a school word may be a name."""
    terms, stems = _school()
    return [
        term
        for start, _, term in terms.uses(english)
        if start == 0 or english[start] == term.english[0]
        if not any(stem in hindi for stem in stems[term.english])
    ]


@cache
def _school() -> tuple[Glossary, dict[str, list[str]]]:
    lines = Path(__file__).with_name("school.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    stems = {row[0]: [word.removesuffix("ा") for word in row[1:]] for row in rows}
    return Glossary((row[0], row[1]) for row in rows), stems
