import json
import random
import wave
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest
from recordings import decoded, sentence, short_video, video
from support import LECTURE, is_hindi, needs, read, refusal, run, write

from translatish.lines import Timed
from translatish.media import Clip
from translatish.media.decode import RATE, open_sound
from translatish.voice import Speaker
from translatish.voice.aloud import aloud
from translatish.voice.fitting import FASTEST, LEEWAY, fit
from translatish.voice.mixing import mixed

pytestmark = needs("espeak-ng")
LINE = "a\t00:00:00.500\t00:00:02.800\tआज हम सीखेंगे कि आकाश नीला क्यों है।\n"


def seconds(name):
    with wave.open(name) as file:
        return file.getnframes() / file.getframerate()


def track(path, number):
    with open_sound(Clip(str(path), number)) as sound:
        return np.concatenate([*sound.blocks]).astype(float)


def pictures(path):
    with av.open(str(path)) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


def test_lines_become_wav_at_the_rate_asked():
    for name, rate in ("a.wav", 1), ("b.wav", 1.5):
        run("ts-speak", "--voice", "espeak", "--rate", rate, "-o", name, stdin=LINE + "\n...\n")
    assert 1.5 < seconds("a.wav") < 4 and seconds("b.wav") < 0.8 * seconds("a.wav")
    assert "nothing to say" in refusal("ts-speak", "--voice", "espeak", "-o", "a.wav", stdin="♪")
    assert "install espeak-ng" in refusal("ts-speak", "-o", "c.wav", stdin=LINE, PATH="")


def test_the_neural_voice_takes_the_time_that_is_planned(kokoro):
    lines = [Timed("a", 1, 2, "आकाश नीला क्यों है?"), Timed("a", 2.3, 3, "हाँ।")]
    first, second = Speaker().fitted(lines)
    assert 1 <= first.rate <= FASTEST and second.start == pytest.approx(2.3, abs=0.3)
    assert 0.9 < len(first.samples) / Speaker.rate <= second.start - first.start
    assert np.abs(first.samples).mean() > 1000
    assert Speaker().prepare("बिना रुके " * 30).seconds > 12


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("डॉ. राव ने ₹12,50,000 दिए।", "डॉक्टर राव ने 1250000 रुपये दिए।"),
        ("१९४७ में 8.75% और -5°C", "19 सौ 47 में 8 दशमलव 7 5 प्रतिशत और माइनस 5 डिग्री सेल्सियस"),
        ("DNA और 3 km, x² = 9", "डी एन ए और 3 किलोमीटर, एक्स का वर्ग बराबर 9"),
        ("[[h@loU]] <b>हाँ</b>", "हाँ"),
    ],
)
def test_signs_and_abbreviations_are_read_in_hindi(written, spoken):
    assert aloud(written) == spoken


def test_fitting_never_overlaps_and_makes_up_lost_time():
    dice, at, sentences = random.Random(0), 0.0, []
    for _ in range(2000):
        english = dice.uniform(0.6, 9)
        sentences.append((at, english * dice.uniform(0.8, 1.5), len(sentences)))
        at += english + dice.uniform(0.1, 1)
    slots = [(slot, sentences[n]) for slot, n in fit(sentences, at)]
    assert [one for _, one in slots] == sentences
    for (slot, (_, length, _)), (after, _) in pairwise(slots):
        assert 1 <= slot.rate <= FASTEST and slot.start + length / slot.rate < after.start
    errors = np.array([slot.start - one[0] for slot, one in slots])
    assert errors.min() > -LEEWAY - 1e-6 and errors.max() < 2 and (errors < 0.3).mean() > 0.95


def test_mixing_keeps_every_sample_of_speech_however_the_blocks_fall():
    clips = [(5_000, np.full(30_000, 900, np.int16), 0, 0), (150_000, np.ones(9, np.int16), 0, 0)]
    for size in 777, 50_000:
        bed = np.array_split(np.zeros(100_000, np.int16), 100_000 // size)
        whole = np.concatenate([*mixed(clips, bed)])
        assert (whole[5_000:35_000] == 900).all() and whole.sum() == 900 * 30_000 + 9


@pytest.mark.parametrize("name", ["a.mp4", "a.avi", "a.webm"])
def test_a_dubbed_copy_keeps_the_picture_and_the_english(name):
    codecs = (
        ("libvpx", "libopus") if name == "a.webm" else ("mpeg4", "aac" if "mp4" in name else "mp3")
    )
    source = video(name, ("eng", (0, np.tile(sentence(1), 4))), seconds=9, codecs=codecs)
    run("ts-speak", "--voice", "espeak", "--into", source, stdin=LINE)
    (copy,) = Path().glob("a.hi.*")
    assert pictures(copy) == pictures(source)
    with av.open(str(copy)) as container:
        hindi, english = container.streams.audio
        default = av.stream.Disposition.default
        assert hindi.language == "hin" and default in hindi.disposition & ~english.disposition
    dub, original = track(copy, 1), track(copy, 2)
    assert len(dub) == pytest.approx(len(original), abs=RATE / 4)
    assert dub[6 * RATE :].std() == pytest.approx(original[6 * RATE :].std(), rel=0.2)
    beneath = slice(RATE, 2 * RATE)  # where the English is lowered
    assert abs(np.dot(dub[beneath], original[beneath])) < 0.3 * (original[beneath] ** 2).sum()
    assert "exists" in refusal("ts-speak", "--voice", "espeak", "--into", source, stdin=LINE)


def test_hindi_that_outlasts_the_video_is_not_cut():
    long = LINE.replace("है।", "है, " + "और पत्ते हरे क्यों हैं, " * 3)
    run("ts-speak", "--voice", "espeak", "--into", short_video("a.mp4"), stdin=long)
    run("ts-speak", "--voice", "espeak", "--rate", FASTEST, "-o", "a.wav", stdin=long)
    assert len(track("a.hi.mp4", 1)) / RATE > seconds("a.wav") - 0.3 > 4


def test_the_main_job_dubs_and_summarises_once():
    given = "translatish", "in", "--out-dir", "in/out", "--dub", "--voice", "espeak", "--summary"
    write("in/a.mp4", LECTURE.read_bytes())
    assert run(*given).split() == [
        str(Path("in/out/a.hi." + s)) for s in ("srt", "summary.txt", "mp4")
    ]
    assert (
        is_hindi(read("in/out/a.hi.summary.txt"))
        and read("in/out/a.hi.summary.txt").count("\n") == 3
    )
    assert len(track("in/out/a.hi.mp4", 1)) >= len(decoded())
    assert run(*given) == "" and not [*Path("in/out/.translatish/work").glob("*.making")]
    assert json.loads(read("in/out/.translatish/a.hi.mp4"))["recipe"]["voice"] == "espeak"


@needs("ffmpeg", "fc-list")
def test_burnt_hindi_is_shaped_and_names_stay_out_of_the_filter_graph():
    def ink(text):
        source = write("-a',b:c.mp4", LECTURE.read_bytes())
        line = f"a\t00:00:00.000\t00:00:03.000\t{text}\n"
        run("ts-subs", f"--burn={source}", "-o", "out.mp4", stdin=line)
        with av.open("out.mp4") as burnt, av.open(str(LECTURE)) as plain:
            ours, theirs = (
                next(c.decode(video=0)).to_ndarray(format="gray") for c in (burnt, plain)
            )
        return np.ptp(np.nonzero(np.abs(ours.astype(int) - theirs) > 100)[1])

    assert ink("क्षि" * 8) < 0.8 * ink("क्\u200cषि" * 8)  # the conjunct is narrower than its letters
    fonts = write("fonts.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>").absolute()
    assert "Noto Sans Devanagari" in refusal(
        "ts-subs", "--burn", LECTURE, "-o", "b.mp4", stdin=LINE, FONTCONFIG_FILE=fonts
    )
