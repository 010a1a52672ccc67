"""The ways of putting a sentence to the model, from the most natural to the most guarded."""

import re
from collections.abc import Iterator

from translatish.translate.figures import in_digits
from translatish.translate.glossary import Glossary, Term
from translatish.translate.idioms import plainly
from translatish.translate.spans import STAND_IN, Masked, fresh_names, mask
from translatish.translate.spoken import fluent


def phrasings(sentence: str, glossary: Glossary) -> Iterator[Masked]:
    """Nothing comes of a sentence that has no words."""
    masked, terms = _prepared(mask(sentence), glossary)
    if not terms and not masked.has_words:
        return
    english = {name: written for name, (written, term) in terms.items() if written != term.wanted}
    yield _opened(masked, english, terms)
    yield from _forced(masked, terms)
    yield _prepared(mask(sentence, guarded=True), glossary)[0]
    # A model that spells stand-ins out in its own script may still copy what they stand for.
    kept = {name: (span, Term(span, span)) for name, span in masked.spans.items()}
    yield _opened(masked, masked.spans, kept)


def forcing(sentence: str, glossary: Glossary) -> Iterator[Masked]:
    """Only those that leave the model no choice of word for a term."""
    return _forced(*_prepared(mask(sentence), glossary))


def _forced(masked: Masked, terms: dict[str, tuple[str, Term]]) -> Iterator[Masked]:
    hindi = {name: term.wanted for name, (written, term) in terms.items() if written != term.wanted}
    yield _opened(masked, hindi, terms)
    yield masked


def _prepared(masked: Masked, glossary: Glossary) -> tuple[Masked, dict[str, tuple[str, Term]]]:
    """With plain wording, and a stand-in for each term. The terms come with their English."""
    if masked.spans:  # pH or NaOH may be a term, or part of one
        plain = {name: span for name, span in masked.spans.items() if span.isalnum()}
        shown = _opened(masked, plain, {}).text
        used = {
            w for use in glossary.uses(shown) for w in re.findall(r"\w+", shown[slice(*use[:2])])
        }
        masked = _opened(masked, {name: span for name, span in plain.items() if span in used}, {})
    text, parts, done, terms = masked.text, [], 0, {}
    names = fresh_names(text)
    for start, end, term in glossary.uses(text):
        terms[name := next(names)] = text[start:end], term
        parts += [text[done:start], name]
        done = end
    text = in_digits(plainly(fluent("".join([*parts, text[done:]]))))
    spans = masked.spans | {name: term.wanted for name, (_, term) in terms.items()}
    return masked._replace(text=text, spans=spans), terms


def _opened(masked: Masked, shown: dict[str, str], terms: dict[str, tuple[str, Term]]) -> Masked:
    """The model sees `shown` in place of those stand-ins, and must write their terms itself."""

    def show(name: re.Match[str]) -> str:
        return shown.get(name[0], name[0])

    return masked._replace(
        text=STAND_IN.sub(show, masked.text),
        spans={name: span for name, span in masked.spans.items() if name not in shown},
        due=tuple(terms[name][1] for name in shown if name in terms),
    )
