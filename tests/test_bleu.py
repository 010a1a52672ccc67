import json
import random
import re

import pytest
from sacrebleu import BLEU, CHRF
from support import refusal, run, write

from translatish.metrics.bleu import Bleu

WORDS = re.split(" ", 'the The cat mat. sat, (on) 3.5 1,000 a-b &amp; है। है । ज़रा x 5-6  "so"')


def rows(seed, references, count=40):
    choose = random.Random(seed)
    return [
        [" ".join(choose.choices(WORDS, k=choose.randrange(14))) for _ in range(1 + references)]
        for _ in range(count)
    ]


def scored(*args, stdin):
    return json.loads(run("ts-bleu", *args, "--json", stdin=stdin))


def test_the_worked_example():
    first = write("1.txt", "The cat is on the mat.\n")
    second = write("2.txt", "There is a cat on the mat.\n")
    flags = "--lowercase", "--ignore-punctuation"
    output = run("ts-bleu", first, second, *flags, stdin="The cat the cat on the mat.\n")
    assert "2-gram precision 66.67 (4/6)" in output


@pytest.mark.parametrize("smooth", ["exp", "floor", "add-k", "none"])
@pytest.mark.parametrize("tokenize", ["13a", "intl", "char", "word"])
@pytest.mark.parametrize("references", [1, 2, 3])
def test_equal_to_sacrebleu(references, tokenize, smooth):
    table, lowercase = rows(f"{references}{tokenize}{smooth}", references), references == 2
    outputs, *wanted = zip(*table, strict=True)
    ours = Bleu(tokenize=tokenize, smooth=smooth, lowercase=lowercase)
    settings = {"tokenize": tokenize.replace("word", "none"), "smooth_method": smooth}
    bleu, chrf = BLEU(lowercase, **settings), CHRF(word_order=2, lowercase=lowercase)
    score = ours.corpus(table)
    assert score.bleu == pytest.approx(bleu.corpus_score(outputs, wanted).score)
    assert score.chrf == pytest.approx(chrf.corpus_score(outputs, wanted).score)
    assert score.signature == str(bleu.get_signature())
    assert score.chrf_signature == str(chrf.get_signature())
    bigrams = BLEU(lowercase, max_ngram_order=2, **settings)
    assert score.bleu_n[1] == pytest.approx(bigrams.corpus_score(outputs, wanted).score)
    bleu = BLEU(lowercase, effective_order=True, **settings)
    for one, (output, *others) in zip(ours.sentences(table), table, strict=True):
        assert one.bleu == pytest.approx(bleu.sentence_score(output, others).score)
        assert one.chrf == pytest.approx(chrf.sentence_score(output, others).score)


def test_json_is_unrounded_over_many_batches():
    outputs, wanted = zip(*rows(1, 1, count=1500), strict=True)
    score = scored(write("ref", "\n".join([*wanted, ""])), stdin="\n".join([*outputs, ""]))
    assert score["bleu"] == pytest.approx(BLEU().corpus_score(outputs, [wanted]).score, 1e-12)


def test_the_indic_tokeniser_ignores_danda_spacing_and_nukta_encoding():
    reference, output = write("ref", "वह \u095bरा देर से आया।\n"), "वह ज\u093cरा देर से आया ।\n"
    usual, indic = (
        scored(reference, stdin=output),
        scored(reference, "--tokenize=indic", stdin=output),
    )
    assert ("tok:13a" in usual["signature"], "tok:indic" in indic["signature"]) == (True, True)
    assert usual["bleu"] < 50
    assert (indic["bleu"], indic["chrf"]) == pytest.approx((100, 100))


def test_each_sentence_of_timed_lines():
    lines = "a\t00:00:01.000\t00:00:02.000\tone two three\nnothing\n"
    output = run("ts-bleu", write("ref", "one two three\nxyz\n"), "--sentence", stdin=lines)
    assert [line.split("\t")[:2] for line in output.splitlines()] == [["100.00"] * 2, ["0.00"] * 2]


def test_compare_tells_a_real_difference_from_none():
    poor, right = ("\n".join([*side, ""]) for side in zip(*rows(2, 1), strict=True))
    flags = write("ref", right), "--compare", write("poor", poor), "--samples", 200
    assert scored(*flags, stdin=right)["compare"]["bleu"]["p_value"] < 0.01
    assert scored(*flags, stdin=poor)["compare"]["chrf"]["p_value"] == 1
    assert "BLEU gap   +" in run("ts-bleu", *flags, stdin=right)


def test_files_out_of_step_are_refused():
    assert "1 lines, but ref has 2" in refusal("ts-bleu", write("ref", "a\nb\n"), stdin="a\n")
    assert "no lines" in refusal("ts-bleu", write("ref", ""))
    assert "gone" in refusal("ts-bleu", "gone", stdin="a\n")
