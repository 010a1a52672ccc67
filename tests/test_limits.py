"""Input past a stated limit, a full disk, and seeded damage to the files that we parse."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from recordings import short_video, silence, wav
from support import SAMPLES, posix, read, refusal, run, started, write

from translatish.corpus.read import read_pairs
from translatish.errors import InputError
from translatish.files import MAX_LINE
from translatish.subtitles import read_subtitles, sentences
from translatish.subtitles.formats import MAX_CHARACTERS
from translatish.translate.sheets import MOST_ROWS, read_sheet

TMX = """<?xml version="1.0" encoding="UTF-8"?><tmx><header srclang="en"/><body>
<tu><tuv xml:lang="en"><seg>A <ph>x</ph><hi>cell</hi></seg></tuv>
<tuv xml:lang="hi"><seg>कोशिका</seg></tuv></tu></body></tmx>"""
TABLE = 'English,Hindi\n"cell, wall",कोशिका\nforce,"बल"\n'


@pytest.mark.parametrize("name", ["ts-translate", "ts-subs"])
def test_an_endless_line_is_refused(name):
    assert "longer than 1,000,000" in refusal(name, stdin="word " * (MAX_LINE // 5 + 1))


def test_a_huge_subtitle_file_is_refused():
    cue = "00:01.000 --> 00:02.000\nWords.\n\n"
    huge = write("a.vtt", "WEBVTT\n\n" + cue * (MAX_CHARACTERS // len(cue) + 1))
    assert "longer than 50,000,000" in refusal("ts-subs", huge)


def test_a_huge_glossary_is_refused():
    huge = write("a.tsv", "a\tb\n" * (MOST_ROWS + 1))
    assert "over 1,000,000 rows" in refusal("ts-translate", "--glossary", huge)


def test_a_recording_of_days_is_refused():
    data = bytearray(wav("a.wav", silence(9)).read_bytes())
    data[24:32] = (1).to_bytes(4, "little") + (2).to_bytes(4, "little")  # one sample a second
    assert "longer than 36 hours" in refusal("translatish", write("days.wav", data))


@posix
def test_after_a_full_disk_the_next_run_finishes():
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))

    with started("translatish", short_video("a.mp4"), preexec_fn=fill_the_disk) as process:
        assert (process.wait(), process.stderr.read().count(b"file too large\n")) == (1, 1)
    assert not Path("a.hi.srt").exists()
    assert run("translatish", "a.mp4") == "a.hi.srt\n" and "-->" in read("a.hi.srt")


def test_timed_lines_may_end_in_cr():
    lines = "a\t00:00:01.000\t00:00:02.000\tएक।\na\t00:00:04.000\t00:00:05.000\tदो।\n"
    assert run("ts-subs", stdin=lines.replace("\n", "\r")) == run("ts-subs", stdin=lines)


def test_tmx_expands_no_entity_from_outside_and_no_deep_nest_crashes_it():
    outside = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{write("secret", "x").absolute()}">]><tmx>'
    nested = "<hi>" * 5000 + "cell" + "</hi>" * 5000
    for text in TMX.replace("<tmx>", outside).replace("A ", "&e;"), TMX.replace("cell", nested):
        assert "not TMX" in refusal("ts-corpus", "read", write("a.tmx", text))


@pytest.mark.parametrize(
    ("name", "text", "reader"),
    [
        ("a.tmx", TMX, read_pairs),
        ("a.csv", TABLE, read_sheet),
        ("a.tsv", TABLE.replace(",", "\t"), read_pairs),
        ("a.vtt", read(SAMPLES / "lecture.vtt"), lambda p: sentences(read_subtitles(p), "a")),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_damaged_text_is_read_or_plainly_refused(name, text, reader):
    dice, survivors = random.Random(0), 0
    for _ in range(400):
        data = bytearray(text.encode())
        for _ in range(dice.randint(1, 3)):
            at, other = dice.randrange(len(data)), dice.randrange(len(data))
            data[at : at + dice.randint(0, 5)] = data[other : other + dice.randint(0, 12)]
        with suppress(InputError):
            survivors += bool([*reader(write(name, data))])
    assert 0 < survivors < 400
