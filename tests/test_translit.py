import random
import re

import pytest
from support import SAMPLES, is_hindi, read, refusal, run, started, write

from translatish.translit import Transliterator
from translatish.translit.kana import to_kana, to_romaji


def convert(text, *options):
    return run("ts-translit", *options, stdin=f"{text}\n").removesuffix("\n")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("namaste duniya, aap kaise hain?", "नमस्ते दुनिया, आप कैसे हैं?"),
        ("ye kya h? kyaa hua? pta nhi", "ये क्या है? क्या हुआ? पता नहीं"),
        ("me ghar me hu", "मैं घर में हूं"),
        ("main is sheher mein rehta hoon", "मैं इस शहर में रहता हूं"),
        ("BAHUT ACHHA", "बहुत अच्छा"),
    ],
)
def test_hindi_as_people_type_it(typed, written):
    assert convert(typed) == written


def test_what_is_not_a_word_passes_through():
    kept = "https://example.org/a_b?x=1 a.k@example.org 12.5% mp3 IIT <i> {name} हिंदी 🎉 café"
    assert convert(f"dekho {kept}\n\nghar") == f"देखो {kept}\n\nघर"


def test_suggestions_differ_and_fill_their_fields():
    cells = convert("kal", "--nbest", 6).split("\t")
    assert cells[0] == "कल" and "काल" in cells and len({*cells}) == 6
    assert convert("12", "--nbest", 2) == "12\t"


def test_roman_drops_the_silent_vowel():
    assert convert("कमल घर में है। १२ OK", "--to", "roman") == "kamal ghar mein hai. 12 OK"


@pytest.mark.parametrize(
    ("scheme", "roman"),
    [("iast", "kṛṣṇa śiva"), ("iso", "kr̥ṣṇa śiva"), ("itrans", "kRRiShNa shiva")],
)
def test_schemes_convert_exactly_both_ways(scheme, roman):
    assert convert("कृष्ण शिव, 12.", "--to", "roman", "--scheme", scheme) == f"{roman}, 12."
    assert convert(f"{roman}, 12.", "--scheme", scheme) == "कृष्ण शिव, 12."


def test_japanese_in_hepburn_and_kunrei():
    typed = "zuttosakinokotodakedone。\nshimbun o yomimashita\nsinbunwoyomimasita\nHello world"
    wanted = "ずっと先のことだけどね。\n新聞を読みました\n新聞を読みました\nHello world"
    assert convert(typed, "--to", "ja") == wanted


def test_any_kana_survives_romaji():
    dice = random.Random(0)
    syllables = [
        *"あいんなにやかちつしふづをー",
        "きゃ",
        "しょ",
        "ちぇ",
        "ふぃ",
        "っか",
        "っち",
        "っ",
    ]
    for kana in ("".join(dice.choices(syllables, k=6)) for _ in range(2000)):
        assert to_kana(to_romaji(kana)) == kana


def test_a_line_does_not_depend_on_its_neighbours_and_keeps_what_is_between_words():
    dice, converter = random.Random(0), Transliterator()
    parts = ["me", "kal", "zorvik", "nhi", "h", " ", " ", " ", ". ", ", ", "?", "\x0c", " 7 "]
    lines = ["".join(dice.choices(parts, k=12)) for _ in range(100)]
    together = [*converter.convert(lines)]
    assert together[:20] == [converter.candidates([line])[0][0] for line in lines[:20]]
    for line, written in zip(lines, together, strict=True):
        assert re.split("[a-z]+", line) == re.split("[a-z\u0900-\u097f]+", written)


def test_timed_lines_and_subtitles_keep_their_times():
    line = "a.mp4\t00:00:01.000\t00:00:02.000\t"
    assert convert(f"{line}ghar", "--keep") == f"{line}ghar\tघर"
    run("ts-translate", SAMPLES / "lecture.vtt", "-o", "a.srt")
    run(
        "ts-translit",
        "--to",
        "roman",
        write("b.srt", read("a.srt").encode("utf-16")),
        "-o",
        "c.srt",
    )
    assert is_hindi(read("a.srt")) and read("c.srt").isascii()
    assert re.findall(".*-->.*", read("c.srt")) == re.findall(".*-->.*", read("a.srt"))


def test_a_typed_line_is_answered_at_once_and_a_bad_model_is_named():
    with started("ts-translit") as process:
        process.stdin.write(b"ghar\n")
        assert process.stdout.readline().decode() == "घर\n"
    assert "not a transliteration model" in refusal("ts-translit", "--model", ".")
