import os
import sys
from pathlib import Path

import numpy as np
import pytest
from recordings import KEY_WORDS, RATE, decoded, sentence, silence, wav
from support import LECTURE, SAMPLES, TRUTH, attempt, posix, refusal, run, started, timed, write

from translatish.models import catalogue, store
from translatish.speech.sentences import Sentences, Word
from translatish.speech.timing import Reading
from translatish.speech.tokens import Tokens
from translatish.speech.windows import Window


def heard(*args, **settings):
    return timed(run("ts-asr", *args, **settings))


def assert_says(lines, indexes):
    assert len(lines) == len(indexes), lines
    for line, index in zip(lines, indexes, strict=True):
        assert KEY_WORDS[index] in line.text.lower()


def test_whole_sentences_with_true_times():
    lines = heard(LECTURE)
    assert_says(lines, range(5))
    for line, cue in zip(lines, TRUTH, strict=True):
        assert (line.start, line.end) == pytest.approx((cue.start, cue.end), abs=0.15)
        assert (line.source, line.text[-1]) == (str(LECTURE), cue.text[-1])


def test_the_result_does_not_depend_on_how_the_sound_arrives():
    plain = run("ts-asr", LECTURE, "--plain")
    assert run("ts-asr", "--plain", "--threads", 1, stdin=LECTURE.read_bytes()) == plain
    assert run("ts-asr", "--plain", "--raw", RATE, stdin=decoded().tobytes()) == plain


def test_a_prompt_sets_the_spelling():
    clip = wav("a.wav", silence(0.5), sentence(2), silence(0.5))
    assert "colours" in run("ts-asr", clip, "--prompt", "Colours, flavours, favourite colours.")
    assert "colors" in run("ts-asr", clip, "--prompt", "Colors, flavors, favorite colors.")
    assert "--prompt" in refusal("ts-asr", clip, "--prompt", "word " * 300)


@pytest.mark.parametrize("model", [catalogue.RECOGNISER, catalogue.LANGUAGE_CHECKER])
def test_any_prompt_stays_text(model):
    tokens, text = Tokens(store.get(model) / "tokenizer.json"), " Zoë's\tक्षि 🎉 í <|endoftext|>"
    assert "".join(tokens.pieces(tokens.encode(text))) == text
    assert len(tokens.encode(" the sky")) == 2


def test_a_model_can_be_a_folder():
    folder = store.get(catalogue.LANGUAGE_CHECKER)
    assert_says(heard(wav("a.wav", sentence(1)), "--model", folder), [1])
    assert "no such model" in refusal("ts-asr", "a.wav", "--model", "nonesuch")


def test_a_selection_keeps_its_times_even_after_leaving_the_cache():
    line = run("ts-extract", LECTURE, "--start", 7.5, "--end", 11.2, TRANSLATISH_CACHE="cache")
    for _ in range(2):
        (found,) = heard(stdin=line)
        assert (found.source, found.start) == (
            str(LECTURE),
            pytest.approx(TRUTH[2].start, abs=0.15),
        )
        Path(line.strip().split("\t")[1]).unlink(missing_ok=True)


def test_silence_noise_and_music_give_no_text():
    random, time = np.random.default_rng(1), np.arange(RATE // 2) / RATE
    notes = [
        3000 * np.exp(-4 * time) * sum(np.sin(2 * np.pi * pitch * k * time) / k for k in (1, 2, 3))
        for pitch in 220 * 2 ** (random.integers(0, 24, 120) / 12)
    ]
    noise = random.normal(0, 3000, 60 * RATE)
    sounds = wav("silence.wav", silence(60)), wav("noise.wav", noise), wav("music.wav", *notes)
    assert run("ts-asr", *sounds) == ""


def test_a_long_silence_holds_no_text():
    lines = heard(wav("gap.wav", sentence(0), silence(40), sentence(1)))
    assert_says(lines, [0, 1])
    first = len(sentence(0)) / RATE
    assert (lines[0].end, lines[1].start) == pytest.approx((first, first + 40), abs=0.2)


def test_a_sentence_spoken_five_times_is_written_five_times():
    assert_says(heard(wav("five.wav", *[sentence(1), silence(0.8)] * 5)), [1] * 5)


def test_no_word_is_lost_at_a_windows_edge_in_quiet_speech_or_at_the_very_end():
    order = [0, 1, 2, 3, 4, 2, 0, 3, 1, 4]
    parts = [part for index in order for part in (silence(0.5), sentence(index) // 30)]
    assert sum(map(len, parts)) > 35 * RATE
    assert_says(heard(wav("long.wav", *parts)), order)


def test_words_that_were_given_no_time_are_dropped():
    words = [Word("Hello.", 0, 1), Word("Hello", 1, 1), Word("again", 1, 1)]
    assert [line.text for line in Sentences("a").add(words, final=True)] == ["Hello."]


@pytest.mark.parametrize(
    ("end", "start", "word", "wanted"),
    [
        ("here.", 2.2, "and", ["Look here and stop."]),
        ("here.", 3.5, "and", ["Look here.", "And stop."]),
        ("here?", 2.2, "and", ["Look here?", "And stop."]),
        ("here,", 3.5, "and", ["Look here, and stop."]),
        ("here.", 3.5, "pH", ["Look here. pH stop."]),
    ],
)
def test_a_window_that_opens_in_lower_case(end, start, word, wanted):
    sentences = Sentences("a")
    lines = sentences.add([Word("look", 0, 1), Word(end, 1, 2)], final=False)
    lines += sentences.add([Word(word, start, 4), Word("stop.", 4, 5)], final=True)
    assert [line.text for line in lines] == wanted


def test_other_languages_are_refused():
    status, output, errors = attempt("ts-asr", SAMPLES / "hindi.opus")
    assert (status, output) == (1, b"")
    assert errors.endswith("hindi.opus: the speech is not English\n")


def test_a_foreign_passage_is_left_out_of_an_english_lecture():
    foreign = decoded(SAMPLES / "hindi.opus")
    mixed = wav("mixed.wav", sentence(0), silence(0.5), foreign, silence(0.5), sentence(1))
    assert_says(heard(mixed), [0, 1])


def test_a_live_speaker_is_answered_at_a_long_pause():
    with started("ts-asr", "--raw", RATE, "--plain", bufsize=-1) as process:
        process.stdin.write(np.concatenate([sentence(1), silence(5)]).tobytes())
        process.stdin.flush()
        assert b"sky" in process.stdout.readline()


@posix
def test_odd_names_survive_the_whole_pipe():
    names = ["a b", "'\"q", '"lead', "100%d", "http:x", "-dash", "पाठ", "tab\there", "new\nline"]
    names += [os.fsdecode(b"\xff\xfe")] * (sys.platform == "linux")
    sound = wav("sound", sentence(4)).read_bytes()
    sources = [write(f"{name}.wav", sound) for name in names]
    lines = run("ts-asr", stdin=run("ts-extract", "--out-dir", "audio", "--", *sources))
    run("ts-subs", "--out-dir", "out", stdin=run("ts-translate", stdin=lines))
    assert {path.name for path in Path("out").iterdir()} == {f"{name}.hi.srt" for name in names}


def test_a_bad_file_does_not_stop_the_rest():
    status, output, errors = attempt("ts-asr", write("empty.mp4", ""), wav("a.wav", sentence(1)))
    assert (status, errors) == (1, "ts-asr: empty.mp4: empty file\n")
    assert_says(timed(output.decode()), [1])


def test_vosk_times_its_utterances(vosk_model):
    clip = wav("a.wav", silence(3), sentence(0), silence(4), sentence(2))
    lines = heard("--engine", "vosk", "--model", vosk_model, stdin=clip.read_bytes())
    assert len(lines) >= 2
    assert (lines[0].start, lines[-1].end) == pytest.approx((3, 13.2), abs=0.7)


def test_vosk_answers_while_the_speaker_goes_on(vosk_model):
    with started("ts-asr", "--engine", "vosk", "--model", vosk_model, bufsize=-1) as process:
        process.stdin.write(np.concatenate([silence(0.5), sentence(0), silence(5)]).tobytes())
        process.stdin.flush()
        (line,) = timed(process.stdout.readline().decode())
        assert (line.source, process.poll()) == ("-", None)
        assert 0 < line.start < line.end < 5


def test_vosk_refuses_what_it_cannot_use():
    assert "not a Vosk model" in refusal("ts-asr", LECTURE, "--engine", "vosk", "--model", ".")
    assert "--prompt" in refusal("ts-asr", LECTURE, "--engine", "vosk", "--prompt", "x", status=2)


def test_a_short_phrase_with_no_words_counts_as_skipped():
    voiced = np.repeat([True, False, True], [60, 20, 45])  # the second phrase takes 1.4 s
    frames = np.zeros((len(voiced), 512), np.int16)
    window = Window(frames, np.arange(len(voiced)) * 0.032, voiced * 1.0, voiced)

    def skips(*edges):
        return Reading(window, [" a"] * (len(edges) - 1), np.array(edges), np.ones(4), 0).skips

    assert skips(0, 20, 40, 60, 125)
    assert not skips(0, 30, 80, 100, 125)
