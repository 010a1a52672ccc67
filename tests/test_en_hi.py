"""The recipe of the bundled model."""

import random
import re

from corpora.en_hi.lexicon import aligned_spans
from corpora.en_hi.prepare import Excluded
from corpora.en_hi.variety import Variety
from translatish.core.vocabulary import first_pieces
from translatish.models import store


def test_hindi_is_spelt_with_the_pieces_that_the_model_writes():
    hindi = first_pieces(store.translator("en-hi").vocabulary.read_bytes(), 6144)
    pieces = hindi.encode(text := "photosynthesis से 25 ग्राम 🌱")
    assert max(pieces) < 6144 and hindi.decode(pieces) == text


def test_varied_pairs_keep_their_sides_in_step():
    lexicon = {"green": {"हरे": 0.5}, "leaves": {"पत्ते": 0.6}, "tree": {"पेड़": 0.7}}
    english, hindi = "I see 120 green leaves on the tree.", "मैं पेड़ पर 120 हरे पत्ते देखता हूँ।"
    spans = aligned_spans(english, hindi, lexicon)
    assert [english[slice(*left)] for left, _ in spans] == ["green leaves", "tree"]
    variety, seen = Variety(lexicon, [["Zorvik", "ज़ोरविक"]], random.Random(0)), set()
    for _ in range(2000):
        parts, target = variety.vary(english, hindi)
        source = " ".join(parts)
        seen.update(source.split())
        assert [*filter(str.isdigit, source.split())] == [*filter(str.isdigit, target.split())]
        assert ("x1" in source.lower()) == ("X1" in target)
        assert all(word in target for word in re.findall("[\u0900-\u0963]+", source))
    assert {"पत्ते", "X1"} <= seen
    assert variety.vary("Look.", "देखो।")[0][0] == "<familiar>"


def test_text_that_overlaps_a_test_set_is_left_out():
    excluded = Excluded(["One two three four five six seven eight nine ten eleven.", "Yes, sir."])
    lines = ["So two three four five six seven eight nine ten eleven!", "yes sir\tहाँ", "Yes.\tहाँ"]
    assert excluded.without(lines) == ["Yes.\tहाँ"]
