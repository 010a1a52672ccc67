"""--glossary, --memory, --speaker and --digits, through the commands."""

import re

import pytest
from recordings import short_video
from support import is_hindi, read, refusal, run, write

from translatish.models import catalogue, store
from translatish.speech.hints import Hints
from translatish.speech.tokens import Tokens
from translatish.translate import Glossary, Translator

TERMS = "cell\tसेल\nsolar panel\tसौर पट्टिका\nZorvik\tज़ोरवीक\nPython\t\n"
TEXT = "Zorvik wrote it in Python.\nThe solar panels are on the roof.\nThe cell divides.\n"


def test_terms_are_fixed_or_kept_in_english():
    lines = run("ts-translate", "--glossary", write("terms.tsv", TERMS), stdin=TEXT).splitlines()
    assert "ज़ोरवीक ने" in lines[0] and "Python में" in lines[0]
    assert "सौर पट्टिका" in lines[1] and "छत" in lines[1]
    assert "सेल" in lines[2]


def test_a_glossary_is_read_however_it_was_saved():
    wanted, commas = Glossary.of(write("a.tsv", TERMS)), TERMS.replace("\t", ",")
    forms = {
        "b.csv": f"My terms\n\nEnglish,Hindi\n{commas}".replace("\n", "\r\n").encode("utf-8-sig"),
        "c.CSV": TERMS.replace("\t", ";"),
        "d.txt": TERMS.encode("utf-16"),
        "e.tsv": "Python\n" + TERMS.removesuffix("Python\t\n"),
        "f.csv": f"Term,Translation\n{commas},\n",
    }
    for name, content in forms.items():
        assert [*Glossary.of(write(name, content)).uses(TEXT)] == [*wanted.uses(TEXT)], name
    assert Glossary.of(write("names.txt", "Python\nZorvik\n")).english == ["Python", "Zorvik"]


def test_terms_are_whole_words_and_names_need_their_capital():
    terms = Glossary([("Cell", "क"), ("cell wall", "ख"), ("IT", "ग"), ("Will", "घ"), ("C++", "")])
    text = "It will excel. Will cells, a Cell-Wall or a cell, wall and all, do IT in C++ or C?"
    found = [text[use.start : use.end] for use in terms.uses(text)]
    assert found == ["Will", "cells", "Cell-Wall", "cell", "IT", "C++"]


def test_a_term_may_hold_a_formula_and_is_never_cut_in_two():
    translator = Translator(glossary=Glossary([("pH value", "अम्लता अंक"), ("salt and soda", "खार")]))
    run_on = "we test the water " * 4 + "salt and soda" + " we test the water" * 4
    formula, long = translator.best(["The pH value of NaOH is high.", run_on])
    assert "अम्लता अंक" in formula and "NaOH" in formula and "खार" in long


def test_terms_leave_addresses_alone():
    translator = Translator(glossary=Glossary([("cell", "सेल")]))
    cell, address = translator.best(["cell", "See https://example.org/cell for more."])
    assert cell == "सेल"
    assert "https://example.org/cell" in address and "सेल" not in address


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cell\tसेल\ncell\tकोशिका\n", "cell is both सेल and कोशिका"),
        ("cell\t???\n", "question marks"),
        ("cell सेल\n", "no row has two columns"),
    ],
)
def test_a_bad_glossary_is_refused(content, cause):
    assert cause in refusal("ts-translate", "--glossary", write("t.tsv", content), stdin="cell")


def test_corrected_lines_are_used_again():
    srt = "1\n00:00:01,000 --> 00:00:02,000\nGood morning,\n\n"
    srt += "2\n00:00:02,000 --> 00:00:03,000\nclass.\n"
    kept = run("ts-translate", "--keep", stdin=srt)
    write("mine.tsv", kept.rpartition("\t")[0] + "\tनमस्ते, बच्चों।\n")
    assert re.findall(
        "[\u0900-\u0964]+", run("ts-translate", "--memory", "mine.tsv", stdin=srt)
    ) == [
        "नमस्ते",
        "बच्चों।",
    ]
    write("mine.csv", "It’s late. Go home.,देर हो गई। घर जाओ।\nGo home.,घर चलिए।\n")
    found = Translator(memory="mine.csv").candidates(["The water is cold. it's late", "Go home."])
    assert found[1] == [("घर चलिए।", 1.0)]
    assert (
        Translator(memory="mine.csv")
        .best(["The water is cold. It's late."])[0]
        .endswith("है। देर हो गई।")
    )


def test_speaker_and_digits():
    given = "I teach 25 children at example.org/2.\n1984\n"
    female = run("ts-translate", "--speaker", "female", "--digits", "devanagari", stdin=given)
    assert all(part in female for part in ("ती हू", "२५", "example.org/2", "१९८४"))
    assert "ता हू" in run("ts-translate", "--speaker", "male", stdin=given)


def test_a_changed_glossary_makes_the_subtitles_again():
    given = "translatish", short_video("a.mp4"), "--english", "--glossary", "terms.tsv"
    write("terms.tsv", "sky\tगगन\n")
    run(*given)
    assert is_hindi(read("a.hi.srt")) and run(*given) == ""
    word = max(re.findall("[a-z]+", read("a.en.srt")), key=len)
    write("terms.tsv", f"{word}\tगगन\n")
    assert run(*given) and "गगन" in read("a.hi.srt")


def test_the_recogniser_is_primed_with_names_first():
    tokens = Tokens(store.whisper(catalogue.RECOGNISER) / "tokenizer.json")
    terms = [f"term{n}" for n in range(500)] + ["Kumbakonam"]
    primed = Hints("A lecture.", terms).encode(tokens)
    text = "".join(tokens.pieces(primed))
    assert len(primed) <= 200
    assert text.startswith(" Kumbakonam, term") and text.endswith(". A lecture.")
