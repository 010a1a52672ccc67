"""Our Hindi for school words that a small model lacks, or takes in the wrong sense."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from translatish.translate.glossary import Glossary, Term
from translatish.translate.lists import read_list

# Around these, a word such as "matter" or "lead" is a verb.
_BEFORE_VERB = re.compile(
    r"(?i)\b(?:i|we|you|they|he|she|will|can|would|should|could|may|must"
    r"|(?:do|does|did|wo|ca|will|would) ?n[o']t) $"
)
_AFTER_VERB = " to ", " from "
_REACH = 12  # characters


class _Row(NamedTuple):
    hindi: list[str]  # the first is offered, and any shows that the word was understood
    cue: str = ""


def missed(english: str, hindi: str) -> list[Term]:
    """If any word was missed, those that came out right too, so that a second try keeps them."""
    rows, used = _lists()[1], [*_uses(english)]
    lost = [t for t in used if not any(w.removesuffix("ा") in hindi for w in rows[t.english].hindi)]
    return [term for term in used if term in lost or term.count_in(hindi)] if lost else []


def _uses(english: str) -> Iterator[Term]:
    """With a capital inside a sentence, a school word may be a name."""
    terms, rows = _lists()
    for start, end, term in terms.uses(english):
        cue = rows[term.english].cue
        if (
            (start == 0 or english[start] == term.english[0])
            and not _BEFORE_VERB.search(english, max(0, start - _REACH), start)
            and not (cue and english.startswith(_AFTER_VERB, end))
            and (not cue or re.search(rf"(?i)\b(?:{cue})\b", english))
        ):
            yield term


def is_listed(word: str) -> bool:
    """As one that has a single sense."""
    terms, rows = _lists()
    return any(not rows[use.term.english].cue for use in terms.uses(word))


@cache
def _lists() -> tuple[Glossary, dict[str, _Row]]:
    rows = {english: _Row(hindi) for english, *hindi in read_list("school.tsv")}
    rows |= {english: _Row(hindi, cue) for english, cue, *hindi in read_list("senses.tsv")}
    return Glossary((english, row.hindi[0]) for english, row in rows.items()), rows
