import random
from itertools import pairwise
from pathlib import Path

import av
import pytest
from recordings import short_video
from support import LECTURE, read, refusal, run, timed, write

from translatish.errors import InputError
from translatish.lines import Timed
from translatish.subtitles import lay_out, sentences, translate_subtitles
from translatish.subtitles.dialogue import cue_lines
from translatish.subtitles.formats import parse

LINES = (
    "talk.mp4\t00:00:00.500\t00:00:02.000\tGood morning.\tसुप्रभात।\n"
    "talk.mp4\t00:00:02.500\t00:00:03.900\tSit down.\tबैठ जाइए।\n"
)
SRT = "1\n00:00:00,500 --> 00:00:02,000\nसुप्रभात।\n\n2\n00:00:02,500 --> 00:00:03,900\nबैठ जाइए।\n\n"
PHRASES = """राम ने|विद्यार्थियों को|क्षितिज से|अर्थशास्त्र की|किताब|प्रयोगशाला में|और|लेकिन|पढ़ाया,|गया ।
|अंतर्राष्ट्रीय|बहुत|एक|छत पर|है""".replace("\n", "").split("|")


def speech(seed, pace):
    """Random sentences, at `pace` characters a second."""
    choose, time = random.Random(seed), 0.0
    for _ in range(12):
        text = " ".join(choose.choices(PHRASES, k=choose.randint(1, 30)))
        end = round(time + len(text) / pace, 3)
        yield Timed("a", time, end, text)
        time = round(end + choose.choice([0, 0.2, 1, 10]), 3)


def test_timed_lines_become_srt_or_webvtt():
    assert run("ts-subs", stdin=LINES) == SRT
    assert run("ts-subs", stdin=LINES.replace("\n", "\t\r\n")) == SRT
    run("ts-subs", "-o", "talk.vtt", stdin=LINES)
    assert read("talk.vtt").startswith("WEBVTT\n\n00:00:00.500 --> 00:00:02.000\nसुप्रभात।\n")
    assert run("ts-subs", "talk.vtt") == SRT


@pytest.mark.parametrize("pace", [6, 14, 30])
@pytest.mark.parametrize("seed", range(8))
def test_cues_keep_the_limits_and_every_word(seed, pace):
    lines = list(speech(seed, pace))
    cues = list(lay_out(lines).cues)
    assert " ".join(cue.text for cue in cues).split() == " ".join(t.text for t in lines).split()
    for cue in cues:
        rows = cue.text.split("\n")
        assert len(rows) <= 2
        assert max(map(len, rows)) <= 42
        assert not {row.split()[0] for row in rows} & {"ने", "को", "से", "की", "में", "पर", "।"}
        assert 5 / 6 <= cue.end - cue.start <= 7.0001
        assert pace > 20 or len(cue.text) / (cue.end - cue.start) <= 22.01
    assert all(after.start - cue.end >= 2 / 24 for cue, after in pairwise(cues))


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_any_text_survives_a_round_trip(kind):
    words = ["-->", "<b", "<i>", "</i>", "&", "&amp;", "{\\an8}", "1984", "NOTE", "\\N", "क्षि"]
    choose = random.Random(2)
    texts = [" ".join(choose.choices(words, k=choose.randint(1, 4))) for _ in range(300)]
    lines = [Timed("a", 5.0 * n, 5.0 * n + 3, text) for n, text in enumerate(texts)]
    written = "".join(lay_out(lines, kind).render())
    again = parse([written], "a")
    assert written.count("-->") == len(lines)
    assert "".join(again.render()) == written
    assert list(cue_lines(again, "a")) == lines
    assert list(cue_lines(again.converted("srt" if kind == "vtt" else "vtt"), "a")) == lines


def test_bilingual():
    assert "सुप्रभात।\nGood morning.\n" in run("ts-subs", "--bilingual", stdin=LINES)
    assert "--keep" in refusal("ts-subs", "--bilingual", stdin=LINES.replace("Sit down.\t", ""))


def test_read_gives_cues_and_sentences_joins_them():
    texts = ["Chapter One", "The rain <i>fell</i>", "on Delhi."]
    cues = [f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{t}\n" for n, t in enumerate(texts, 1)]
    source = write("a.srt", "\n".join(cues))
    assert timed(run("ts-subs", "--read", source))[1] == Timed("a.srt", 2, 2.9, "The rain fell")
    assert timed(run("ts-subs", "--sentences", source)) == [
        Timed("a.srt", 1, 1.9, "Chapter One"),
        Timed("a.srt", 2, 3.9, "The rain fell on Delhi."),
    ]


def packets(path, kind):
    with av.open(path) as container:
        return [bytes(packet) for packet in container.demux(**{kind: 0}) if packet.size]


@pytest.mark.parametrize("name", ["copy.mp4", "copy.mkv"])
def test_into_adds_a_hindi_track_without_re_encoding(name):
    run("ts-subs", "--into", LECTURE, "-o", name, stdin=LINES)
    for kind in ("video", "audio"):
        assert packets(name, kind) == packets(LECTURE, kind)
    with av.open(name) as container:
        (track,) = container.streams.subtitles
        cues = [p for p in container.demux(track) if p.size > 2]
        assert track.language == "hin"
        assert [float(p.pts * p.time_base) for p in cues] == pytest.approx([0.5, 2.5], abs=0.06)
        assert bytes(cues[0]).endswith("सुप्रभात।".encode())


def test_into_overwrites_nothing():
    talk = short_video("talk.mp4")
    run("ts-subs", "--into", talk, stdin=SRT)
    assert "talk.hi.mp4 exists" in refusal("ts-subs", "--into", talk, stdin=SRT)
    assert "would replace it" in refusal("ts-subs", "--into", talk, "-o", talk, stdin=SRT)
    assert ".mkv" in refusal("ts-subs", "--into", talk, "-o", "talk.webm", stdin=SRT)
    assert sorted(path.name for path in Path().iterdir()) == ["talk.hi.mp4", "talk.mp4"]


def test_several_recordings_need_a_folder():
    both = LINES + LINES.replace("talk.mp4", "talk.mkv")
    assert "--out-dir" in refusal("ts-subs", stdin=both, status=2)
    run("ts-subs", "--out-dir", "out", stdin=both)
    assert read("out/talk.hi.srt") == read("out/talk.mkv.hi.srt") == SRT


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "no lines came in"),
        (LINES + "plain text\n", "line 3 is not a timed line"),
        (SRT.replace("00:00:03,900", "00:"), "line 6: cannot read the times"),
        (LINES.replace("00:00:02.000", "00:00:00.100"), "times go backwards"),
    ],
)
def test_bad_input_leaves_the_earlier_output(given, cause):
    earlier = write("talk.srt", SRT)
    assert cause in refusal("ts-subs", "-o", earlier, stdin=given)
    assert read(earlier) == SRT


def test_mangled_subtitle_files_are_read_or_refused_in_one_line():
    dice = random.Random(0)
    whole = "1\n00:00:01,000 --> 00:00:02,000\n<i>Hello</i> there,\n- [door] ♪\n\n" * 3
    scraps = [
        *"\n\r\t<>{}[]()-&♪:,.0",
        "-->",
        "</i>",
        "<v A>",
        "{\\an8}",
        "NOTE",
        "<00:01.000>",
        "\n\n",
    ]
    for _ in range(3000):
        text = dice.choice(["", "WEBVTT\n\n"]) + whole
        for _ in range(dice.randint(1, 8)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(["", *scraps]) + text[at + dice.choice([0, 0, 1, 6]) :]
        try:
            subtitles = parse([text], "fuzzed")
        except InputError as error:
            assert "\n" not in str(error)
            continue
        assert all(line.text for line in sentences(subtitles, "fuzzed"))
        translated = translate_subtitles(subtitles, list)
        for kind in "srt", "vtt":
            again = parse(translated.converted(kind).render(), "again")
            assert [cue[:2] for cue in again.cues] == [cue[:2] for cue in subtitles.cues], text
