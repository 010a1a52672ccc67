from pathlib import Path

import numpy as np
import pytest
from recordings import in_a_room, said, silence, wav
from support import attempt, needs, read, refusal, run, started, write

from translatish.words import WordModel
from translatish.words.decks import ANIMALS, read_deck
from translatish.words.features import lpc_cepstra

pytestmark = needs("espeak-ng")
WORDS = "tiger", "monkey", "rabbit"


def take(word, number):
    return wav(f"{word}{number}.wav", in_a_room(silence(0.7), said(word, number), silence(0.7)))


def listing():
    return "".join(f"{take(word, n)}\t{word}\n" for word in WORDS for n in (0, 2, 4))


def stream(*spoken):
    return in_a_room(*(part for one in spoken for part in (silence(0.7), said(*one))), silence(0.7))


@pytest.mark.parametrize("method", ["gaussian", "vq"])
def test_new_takes_are_recognised_and_nothing_else_is(method):
    run("ts-words", "train", "--model", "m", "--method", method, stdin=listing())
    noise = np.random.default_rng(0).normal(0, 3000, 8000)
    others = wav("s.wav", silence(2)), wav("n.wav", in_a_room(silence(1), noise, silence(1)))
    paths = [*(take(word, 3) for word in WORDS), *others]
    heard = run("ts-words", "recognize", "--model", "m", stdin="\n".join(map(str, paths)))
    assert heard.split("\n") == [*WORDS, "", "", ""]


def test_an_unknown_word_another_rate_and_a_bad_file_keep_their_lines():
    rows = "My takes\r\n\r\npath;word\r\n" + listing().replace("\t", ";").replace("\n", "\r\n")
    run("ts-words", "train", "--model", "m", write("takes.csv", rows.encode("utf-16")))
    data = bytearray(wav("slow.wav", said("monkey", 1)[::2]).read_bytes())
    data[24:32] = (8000).to_bytes(4, "little") + (16000).to_bytes(4, "little")
    given = take("elephant", 1), "gone.wav", write("slow.wav", data)
    status, output, errors = attempt("ts-words", "recognize", "--model", "m", *given)
    assert (status, output, errors.count("\n")) == (1, b"\n\nmonkey\n", 1)
    assert "not a word model" in refusal("ts-words", "recognize", "--model", ".", "slow.wav")


def test_silent_and_clipped_takes_are_named_and_spoil_no_model():
    run("ts-words", "train", "--model", "m", stdin=listing())
    before = Path("m/words.safetensors").read_bytes()
    wav("s.wav", silence(1)), wav("c.wav", (said("tiger") * 40.0).clip(-32768, 32767))
    rows = "tiger0.wav\ttiger\ns.wav\ttiger\nc.wav\ttiger\n"
    status, _, errors = attempt("ts-words", "train", "--model", "m", stdin=rows)
    assert status == 1 and "s.wav: no word" in errors and "c.wav: it is clipped" in errors
    assert Path("m/words.safetensors").read_bytes() == before


def test_enrolling_again_keeps_earlier_takes_and_a_stream_is_answered_at_each_pause():
    for word in WORDS[:2]:
        source = wav("in.wav", stream(*((word, n) for n in (0, 2, 4))))
        folder = run(
            "ts-words", "enrol", "--speaker", "../Asha", "--takes", 3, "--input", source, word
        )
    assert Path(folder.strip()).parent == Path("data/speakers").absolute()
    assert read(Path(folder.strip(), "takes.tsv")).count("\n") == 6
    with started("ts-words", "recognize", "--speaker", "../asha", "--input", "-") as process:
        for word in "monkey", "tiger":
            process.stdin.write(stream((word, 3)).tobytes())
            assert process.stdout.readline().decode() == f"{word}\n"


def test_one_take_of_one_word_is_enough():
    model = WordModel.train([(said("tiger"), "बाघ")])
    assert (model.recognize(said("tiger")), model.recognize(said("moon"))) == ("बाघ", "")


def test_lpc_cepstra_are_those_of_the_filter_that_made_the_sound():
    sound, dice = [0.0], np.random.default_rng(0)
    for push in dice.normal(0, 500, 30_000):
        sound.append(0.8 * sound[-1] + push)
    orders = np.arange(1, 13)
    found = lpc_cepstra(np.array(sound), 240).mean(axis=0) / (1 + 6 * np.sin(np.pi * orders / 12))
    assert found == pytest.approx(0.8**orders / orders, abs=0.03)


def test_the_game_needs_no_enrolment():
    source = wav("in.wav", stream(("tiger", 1), ("television", 1)))
    _, tiger, other = run("ts-words", "animals", "--mute", "--input", source).split("\n\n")[:3]
    assert tiger.startswith("🐅  बाघ  (baagh)  tiger\n") and "say it again" in other
    assert run("ts-asr", "--words", "Tiger,lion", "--plain", source) == "Tiger\n"


def test_a_teachers_deck_needs_only_two_columns():
    deck = read_deck(write("a.csv", "\ufeffFlowers\r\nWord,Hindi\r\n\r\nLotus,कमल\r\n"))
    assert [(word, card.roman) for word, card in deck.items()] == [("lotus", "kamal")]
    assert len(read_deck(ANIMALS)) == 10 and all(map(all, read_deck(ANIMALS).values()))
    bad = write("b.tsv", "rose\tगुलाब\nlily\n")
    assert "'lily' lacks" in refusal("ts-words", "animals", "--deck", bad)
