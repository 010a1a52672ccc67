"""What a scoring head sees of each sentence besides its vector: its place in the whole text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from translatish.summary.encoder import Array, unit

_WORD = re.compile(r"[a-z0-9]+")
_CHATTY = frozenset(
    """i you me my your we uh um yeah yes okay ok oh well so like just mm hmm know mean think really
    actually maybe right thing things something sort kind gonna""".split()  # noqa: SIM905
)
_SMALL = _CHATTY | frozenset(
    """a an the and or but if of to in on at by for with from as is are was were be been it its this
    that these those he she they them his her their our us have has had do does did not no t s re ve
    ll d m don can could will would should there here what which who when where how why then than
    about all some any more very also one get got go going up out into
    said say because now""".split()  # noqa: SIM905
)
_POINTING = re.compile(r"(?i)\W*(?:he|she|it|they|this|that|these|those|but|and|so)\b")
_SHORT_TEXT = 120  # sentences; an article is shorter, and puts what matters first


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def centrality(vectors: Array) -> Array:
    """How like the whole text each sentence is."""
    return np.asarray(vectors @ unit(vectors.mean(axis=0)))


def features(texts: Sequence[str], vectors: Array, spoken: bool) -> Array:
    """Each comes twice: weighted for short prose, and for long prose or speech."""
    words = [*map(words_of, texts)]
    terms = [set(own) - _SMALL for own in words]
    counts, places = Counter(term for own in terms for term in own), np.arange(len(texts))
    sizes = np.array([*map(len, words)]) + 1
    topical = np.array([sum(np.log(counts[term]) for term in sorted(own)) for own in terms])
    spread = vectors - vectors.mean(axis=0)
    relative = [
        centrality(vectors),
        np.linalg.norm(spread @ (spread.T @ spread), axis=1),  # lies along a main topic
        vectors @ unit(vectors[:3].sum(axis=0)),
        topical / (sizes + 4),
        np.sqrt(topical),
    ]
    plain: list[Any] = [
        np.log(sizes) - 3,
        (np.log(sizes) - 3) ** 2,
        4 * np.array([*map(len, terms)]) / sizes - 2,
        8 * np.array([sum(word in _CHATTY for word in own) for own in words]) / sizes,
        4 * np.array([len(set(own)) + 1 for own in words]) / sizes - 4,
        4 * np.array([sum(word[0].isupper() for word in t.split()[1:]) for t in texts]) / sizes,
        [text.rstrip().endswith("?") for text in texts],
        ['"' in text for text in texts],
        [any(map(str.isdigit, text)) for text in texts],
        [bool(_POINTING.match(text)) for text in texts],
        2 * places / len(texts) - 1,
        (2 * places / len(texts) - 1) ** 2,
        places == 0,
        np.exp(-places / 3),
        np.exp(-places / 15),
        np.ones(len(texts)),
    ]
    table = np.column_stack([*((c - c.mean()) / (c.std() + 1e-6) for c in relative), *plain])
    short = (not spoken) / (1 + (len(texts) / _SHORT_TEXT) ** 3)
    return np.hstack([table * short, table * (1 - short)]).astype(np.float32)
