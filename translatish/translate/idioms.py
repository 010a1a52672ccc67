"""Figures of speech put plainly, since a model gives them word for word. idioms.tsv lists them."""

import re
from collections import defaultdict
from functools import cache, partial

from translatish.translate.lists import read_list

# Past and participle, where adding -ed will not do.
_IRREGULAR = """bear bore borne; beat beat beaten; become became become; bend bent bent;
    bite bit bitten; blow blew blown; break broke broken; bring brought brought; build built built;
    catch caught caught; come came come; cost cost cost; cut cut cut; do did done; draw drew drawn;
    drive drove driven; eat ate eaten; fall fell fallen; feel felt felt; find found found;
    fly flew flown; forget forgot forgotten; forgive forgave forgiven; get got gotten;
    give gave given; go went gone; hang hung hung; have had had; hear heard heard;
    hide hid hidden; hit hit hit; hold held held; keep kept kept; know knew known;
    learn learned learned; leave left left; lend lent lent; let let let; lose lost lost;
    make made made; misunderstand misunderstood misunderstood; pay paid paid; put put put;
    read read read; ring rang rung; rise rose risen; run ran run; say said said; see saw seen;
    sell sold sold; shed shed shed; show showed shown; sit sat sat; sleep slept slept;
    split split split; spread spread spread; stand stood stood; steal stole stolen;
    stick stuck stuck; strike struck struck; sweep swept swept; take took taken;
    teach taught taught; tell told told; think thought thought; throw threw thrown;
    understand understood understood; wear wore worn; win won won; write wrote written"""
_PASTS = {row[0]: row[1:] for row in map(str.split, _IRREGULAR.split(";"))}
_DOUBLED = re.compile(r"^[^aeiou]*[aeiou][bgmnpt]$|(?:admit|[xe]pel|stir)$")
_SHORT = {
    "ONES": r"(?:my|your|his|her|our|their)",
    "ONE": r"(?:me|you|him|her|us|them)",
    "IS": r"(?:\b(?:is|are|am|was|were|be|been)|'s|'re|'m)(?:n't| not| just| really| still| all)?",
}
_BEFORE_PARTICIPLES = "have", "has", "had", "ve", "be", "been", "is", "are", "was", "were"
_SUBJECTS = "i", "he", "she", "we", "they", "you"
_VERB = re.compile(r"\{(\w+)\}")
_WORD = re.compile(r"[a-z]+")
_GROUP = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_OPTIONAL = re.compile(rf"{_GROUP}|\{{\w+\}}|\\\w|\w+\?\w*|\w+(?=\(\?:){_GROUP}")


def plainly(text: str) -> str:
    table = _table()
    for key in sorted(table.keys() & _WORD.findall(text.lower())):
        for idiom, plain in table[key]:
            text = _pattern(idiom).sub(partial(_put, idiom, plain), text)
    return text


@cache
def _table() -> dict[str, list[tuple[str, str]]]:
    """By a word that each must have, so that a sentence meets few patterns."""
    table = defaultdict(list)
    for idiom, plain in read_list("idioms.tsv"):
        word = max(_WORD.findall(_OPTIONAL.sub(" ", idiom)), key=len, default="")
        verb = _VERB.search(idiom)
        for key in set(_forms(verb[1])) if verb and len(word) < 5 else [word]:
            table[key].append((idiom, plain))
    return dict(table)


@cache
def _pattern(idiom: str) -> re.Pattern[str]:
    idiom = re.sub("|".join(_SHORT), lambda name: _SHORT[name[0]], idiom)
    idiom = _VERB.sub(lambda verb: f"(?:{'|'.join(_forms(verb[1]))})", idiom)
    return re.compile(rf"\b{idiom}(?![\w-])", re.IGNORECASE)


def _put(idiom: str, plain: str, found: re.Match[str]) -> str:
    """The plain verb takes the idiom's tense."""
    if verb := _VERB.search(idiom):
        forms, written = _forms(verb[1]), found[0].lower().split()[0]
        before = "".join(_WORD.findall(found.string[: found.start()].lower())[-1:])
        place = forms.index(written)
        if written == forms[4] and before in _BEFORE_PARTICIPLES:
            place = 4
        elif written == forms[3] and before in _SUBJECTS:  # "she hit" is past, but "to hit" is not
            place = 3
        plain = _VERB.sub(lambda verb: _forms(verb[1])[place], plain)
    text = found.expand(plain)
    return text[0].upper() + text[1:] if found[0][0].isupper() else text


def _forms(verb: str) -> tuple[str, ...]:
    """Plain, with -s, with -ing, past, and participle."""
    stem = verb + verb[-1] if _DOUBLED.search(verb) else verb
    soft = re.sub(r"(?<=[^aeiou])y$", "i", verb)
    hissing = soft != verb or verb.endswith(("s", "sh", "ch", "o", "x"))
    third = "has" if verb == "have" else f"{soft}es" if hissing else f"{verb}s"
    doing = "dying" if verb == "die" else re.sub(r"(?<=[^e])e$", "", stem) + "ing"
    past = (soft if soft != verb else stem.removesuffix("e")) + "ed"
    return verb, third, doing, *_PASTS.get(verb, [past, past])
