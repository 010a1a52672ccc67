import random
import re
import shutil
import unicodedata

import pytest
from support import attempt, is_hindi, read, refusal, run, started, timed, write

from translatish.models import catalogue, store
from translatish.subtitles import read_subtitles
from translatish.translate import Glossary, Translator
from translatish.translate.figures import mended
from translatish.translate.phrasings import phrasings

SRT = """\
1
00:00:01,000 --> 00:00:02,500
When the rain stopped,

2
00:00:02,600 --> 00:00:04,000
the children went

3
00:00:04,100 --> 00:00:06,000
to the school.

4
00:00:07,000 --> 00:00:08,000
<i>Quietly.</i>

5
00:00:09,000 --> 00:00:10,000
{\\an8}Up here

6
00:00:11,000 --> 00:00:12,000
- Who?
- Me.

7
00:00:13,000 --> 00:00:14,000
[door slams]

8
00:00:15,000 --> 00:00:16,000
1984

9
00:00:17,000 --> 00:00:29,000
It’s a café.
"""
VTT = """\
WEBVTT - a class

NOTE Leave this alone.

intro
00:01.000 --> 00:03.000 line:0 align:start
<v Asha>Good morning.</v>

00:04.000 --> 00:06.000
Use a &lt;b and &amp; here.
"""


@pytest.fixture(scope="module")
def hindi():
    translator = Translator()
    return lambda text: translator.best([text])[0]


@pytest.mark.parametrize(
    ("english", "kept"),
    [
        ("Write to asha.k@example.org or see https://example.org/a_b?x=1.",
         ["asha.k@example.org", "https://example.org/a_b?x=1"]),
        ("Run `pip install numpy` and open config.yaml.", ["`pip install numpy`", "config.yaml"]),
        ("Hello {name}, you have %d new messages.", ["{name}", "%d"]),
        ("Great job 🎉🎉", ["🎉🎉"]),
        ("The <b>water</b> is cold.", ["<b>", "</b>", "ठंड"]),
        ("\x1b[32mThe water is cold.\x1b[0m", ["\x1b[32m", "\x1b[0m", "ठंड"]),
        ("Press Ctrl+C, then call getName() in /usr/bin.", ["Ctrl+C", "getName()", "/usr/bin"]),
        ("We know that x² + 2x - 3 = 0, and that NaOH is a base.", ["x² + 2x - 3 = 0", "NaOH"]),
        ("Add ½ cup of H₂O :)", ["½", "H₂O", ":)"]),
        ("It is **very** cold, at -5 degrees.", ["**बहुत**", "-5"]),
        ('<p>The <b>school</b> has <a href="a b">two rooms</a>.</p>',
         ["<p><b>स्कूल</b> ", '<a href="a b">दो कमरे</a>', "।</p>"]),
        ("Drink H<sub>2</sub>O, and see <b>3</b> pages.", ["H<sub>2</sub>O", "<b>3</b>"]),
        ("See page<br>12 now.", ["<br>", "12"]),
        ("Never mix these two liquids.", ["कभी न"]),
        ("I have butterflies in my stomach.", ["घबरा"]),
        ("She did not agree.", ["नहीं"]),
        ("Frogs lay their eggs in water.", ["मेंढक"]),
        ("Deepak Kulkarni repairs radios.", ["कुलकर्णी"]),
        ("He lives in Thiruvananthapuram.", ["पुरम"]),
    ],
)  # fmt: skip
def test_what_must_survive(hindi, english, kept):
    answer = hindi(english)
    assert [answer.count(part) for part in kept] == [1] * len(kept), answer
    assert re.search("[क-ह]", answer)


def test_numbers_survive_and_none_is_added(hindi):
    answer = hindi("The loan of ₹12,50,000 at 8.75% is due on 3 March 2031.")
    assert sorted(re.findall(r"₹?\d(?:[\d,.]*\d)?%?", answer)) == [
        "2031",
        "3",
        "8.75%",
        "₹12,50,000",
    ]
    assert "मार्च" in answer


@pytest.mark.parametrize("text", ["----------", "...", "12345", "♪", "  ", "", "यह पहले से हिंदी है।"])
def test_what_is_not_english_passes_through(hindi, text):
    assert hindi(text) == text


@pytest.mark.parametrize("word", ["Yes.", "Okay", "Photosynthesis"])
def test_one_word_gets_a_short_answer(hindi, word):
    words = hindi(word).split()
    assert is_hindi("".join(words))
    assert len(words) == len(set(words)) <= 3


@pytest.mark.parametrize(
    ("odd", "usual"),
    [
        ("THIS IS YOUR LAST WARNING", "This is your last warning"),
        ("It’s “fine” — isn’t it…", "It's \"fine\" - isn't it..."),
        (unicodedata.normalize("NFD", "Zoë is at the café."), "Zoë is at the café."),
    ],
)
def test_spellings_of_one_text_read_alike(hindi, odd, usual):
    assert hindi(odd) == hindi(usual)


def test_a_sound_keeps_its_brackets(hindi):
    assert hindi("[door slams]") == f"[{hindi('door slams')}]"


def test_a_made_up_name_is_spelt_by_its_sound(hindi):
    assert re.search("र्?[वभ]ि[कच]", hindi("My friend Zorvik is a doctor."))


def test_sentences_are_split_but_not_at_abbreviations(hindi):
    sentences = ["Dr. Rao met Mr. Iyer at 5 p.m. on Friday.", "They left.", "It rained."]
    assert hindi(" ".join(sentences)) == " ".join(map(hindi, sentences))
    assert hindi(" ".join(sentences)).count("।") == 3


def test_a_long_unpunctuated_line_is_translated_to_its_end(hindi):
    days = range(101, 141)
    answer = hindi(" ".join(f"and then the farmer sold {n} apples in the market" for n in days))
    assert sorted(map(int, re.findall(r"\d+", answer))) == list(days)
    assert is_hindi(answer)
    assert len(answer.split()) < 800


def test_one_line_in_gives_one_line_out():
    parts = ["The dog ran.", "water", "42", "", " ", "\t", "\f", "\u2028", "a\rb", "🎉", "है", "<i>"]
    choose = random.Random(1)
    lines = [" ".join(choose.choices(parts, k=choose.randrange(5))) for _ in range(150)]
    answers = run("ts-translate", stdin="\n".join([*lines, ""])).split("\n")[:-1]
    assert [line.count("\t") for line in answers] == [line.count("\t") for line in lines]
    assert [bool(line) for line in answers] == [bool(line) for line in lines]
    backwards = run("ts-translate", stdin="\n".join([*lines[::-1], ""])).split("\n")[-2::-1]
    assert sum(map(str.__ne__, answers, backwards, strict=True)) <= 3  # rounding may tip a tie


def test_a_typed_line_is_answered_before_the_next():
    with started("ts-translate") as process:
        for english, word in [("The water is cold.", "ठंड"), ("This is my house.", "घर")]:
            process.stdin.write(f"{english}\n".encode())
            assert word in process.stdout.readline().decode()


def test_fields(hindi):
    front, water = "my talk.mp4\t00:00:01.000\t00:00:02.000\t", hindi("water")
    lines = f"{front}water\n{front}water\t\nhouse\twater\n"
    assert run("ts-translate", "--field", 2, stdin=lines).splitlines() == [
        front + water,
        front + water,
        f"house\t{water}",
    ]
    assert run("ts-translate", "--keep", stdin=front + "water") == f"{front}water\t{water}\n"
    assert run("ts-translate", "--plain", stdin=front + "water") == f"{water}\n"


def test_nbest_with_scores():
    output = run("ts-translate", "--nbest", 3, "--scores", "--beam", 6, stdin="I like this book.")
    cells = output.rstrip("\n").split("\t")
    scores, texts = list(map(float, cells[::2])), cells[1::2]
    assert len(set(texts)) == 3
    assert all(map(is_hindi, texts))
    assert 1 >= scores[0] >= scores[1] >= scores[2] > 0


def test_scores_put_hard_lines_below_plain_ones_and_change_no_answer():
    plain = ["India is a very big country.", "The school opened in 1985."]
    hard = ["The gnarled coot winched his dory athwart the shoal.", "He wangled a cushy sinecure."]
    text = "\n".join([*plain, *hard, "1984", "water " * 400, "Look 👍 at https://example.org/a_b"])
    rows = [line.split("\t") for line in run("ts-translate", "--scores", stdin=text).splitlines()]
    scores = [float(score) for score, _ in rows]
    assert 0 < max(scores[2:4]) < min(scores[:2]) < scores[4] == 1
    assert [hindi for _, hindi in rows] == run("ts-translate", stdin=text).splitlines()
    native = run("ts-translate", "--scores", "--digits", "devanagari", stdin=plain[1])
    assert "१९८५" in native and float(native.split()[0]) == pytest.approx(scores[1], abs=0.02)


def test_srt_keeps_its_times_and_dress(hindi):
    run("ts-translate", write("en.srt", SRT), "-o", "hi.srt")
    before, after = (list(read_subtitles(name).cues) for name in ("en.srt", "hi.srt"))
    assert [cue[:2] for cue in after] == [cue[:2] for cue in before]
    texts = [cue.text for cue in after]
    whole = hindi("When the rain stopped, the children went to the school.")
    assert " ".join(texts[:3]).split() == whole.split()
    assert texts[3:] == [
        f"<i>{hindi('Quietly.')}</i>",
        "{\\an8}" + hindi("Up here"),
        f"- {hindi('Who?')}\n- {hindi('Me.')}",
        f"[{hindi('door slams')}]",
        "1984",
        hindi("It’s a café."),
    ]


def test_srt_is_read_however_it_was_saved():
    forms = [SRT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    forms += [SRT.replace("\n", "\r\n"), SRT.rstrip(), "\n" + SRT.replace("\n\n", "\n\n\n\n")]
    forms += [re.sub(r",(\d{3})", r".\1", SRT)]
    assert {run("ts-translate", stdin=form) for form in forms} == {run("ts-translate", stdin=SRT)}


def test_webvtt_keeps_notes_names_settings_and_voices():
    answer = run("ts-translate", stdin=VTT)
    assert answer.startswith("WEBVTT - a class\n\nNOTE Leave this alone.\n\nintro\n")
    assert is_hindi(re.search("line:0 align:start\n<v Asha>(.*)</v>\n", answer)[1])
    assert "&lt;b" in answer
    assert "<b" not in answer


def test_the_outputs_name_can_change_the_format():
    run("ts-translate", "-o", "hi.vtt", stdin=SRT)
    assert read("hi.vtt").startswith("WEBVTT\n\n00:00:01.000 --> 00:00:02.500\n")


def test_keep_turns_subtitles_into_sentences():
    first = timed(run("ts-translate", "--keep", stdin=SRT))[0]
    assert (first.start, first.end) == (1, 6)
    assert first.earlier == ("When the rain stopped, the children went to the school.",)


def test_bad_files_get_a_line_each_and_the_rest_are_done():
    files = "gone.txt", write("data.bin", b"\0\0\xff\x80" * 9), write("good.txt", "water")
    status, output, errors = attempt("ts-translate", *files)
    assert (status, is_hindi(output.decode())) == (1, True)
    assert errors.splitlines() == [
        "ts-translate: gone.txt: no such file or directory",
        "ts-translate: data.bin: not a text file",
    ]


@pytest.mark.usefixtures("empty_cache", "no_network")
def test_a_model_folder_needs_no_network():
    shutil.copytree(store.location(catalogue.TRANSLATOR), "mine")
    assert is_hindi(run("ts-translate", "--model", "mine", stdin="water"))
    write("mine/config.json", '{"format": 99}')
    assert "newer Translatish" in refusal("ts-translate", "--model", "mine", stdin="water")


def test_any_text_gets_through_the_rules_around_the_model():
    dice, terms = random.Random(0), Glossary([("cell", "सेल"), ("C++", "")])
    scraps = """cell C++ X1 X2 um, the the 1,2 $5 -3 % x = ² ( ) < > ** ` { } \\1 \\ twenty one
        point hundred 🎉 है . ? " ' - Rose Steam hit the books see eye to eye @ a.b :) 5th""".split()  # noqa: SIM905
    for _ in range(2000):
        text = "".join(s + dice.choice(["", " ", " "]) for s in dice.choices(scraps, k=8))
        for masked in phrasings(text, terms):
            answer = masked.respelt(mended(masked.text, masked.text))
            assert masked.restore(answer) is not None, text
