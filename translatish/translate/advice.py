"""Words that a first translation got wrong, each with Hindi to offer the model in its place."""

from collections.abc import Mapping

from translatish.translate.engine import Engine
from translatish.translate.glossary import Term
from translatish.translate.idioms import plainly
from translatish.translate.names import garbled, spells
from translatish.translate.school import is_listed, missed
from translatish.translate.spellings import by_sound, is_word

_BEAM = 6
_NEAR_BEST = 0.85  # or else the model knows it as a word, or by another name: भारत for India


def advise[K](drafts: Mapping[K, tuple[str, str]], engine: Engine) -> dict[K, list[Term]]:
    """`drafts` holds English with its Hindi. A name that is asked for alone is spelt better."""
    doubted = {
        key: [name for name in garbled(*pair, is_word) if not is_listed(name)]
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
        key: missed(plainly(english), hindi)
        + [Term(name, spelt[name]) for name in doubted[key] if name in spelt]
        for key, (english, hindi) in drafts.items()
    }
    return {key: terms for key, terms in advice.items() if terms}
