import json
import random
import textwrap

import pytest
from rouge_score.rouge_scorer import RougeScorer
from support import refusal, run, timed, write

from translatish.lines import Timed
from translatish.summary import Summarizer, head

PLANTS = [
    "Green plants make their own food from sunlight, water and carbon dioxide by photosynthesis.",
    "Okay, so, um, can you all hear me at the back?",
    "Chlorophyll in the leaves of a plant absorbs the sunlight that photosynthesis needs.",
    "The roots of the plant draw water from the soil up to the leaves.",
    "Carbon dioxide enters each leaf through small pores.",
    "The plant stores the food from photosynthesis as starch.",
    "Leaves give off oxygen while they make this food.",
]
EMPIRE = [
    "The Mughal empire was founded by the emperor Babur after the battle of Panipat in 1526.",
    "His grandson, the emperor Akbar, spread Mughal rule across northern India.",
    "Yeah, I think that's right, you know.",
    "Akbar made alliances with the Rajput kings of the empire.",
    "The emperor Shah Jahan built the Taj Mahal in Agra.",
    "Under Aurangzeb the Mughal empire reached its greatest size.",
    "After his death the empire broke up into rival kingdoms.",
]
LINES = [Timed("a", 5 * n, 5 * n + 4, text) for n, text in enumerate(PLANTS + EMPIRE)]


def talk(lines=LINES):
    return "".join(f"{line}\n" for line in lines)


def test_a_summary_keeps_order_and_times_and_has_no_chatter_or_repeat():
    lines = [*LINES, LINES[0]._replace(start=99, end=100)]
    chosen = timed(run("ts-summarize", "--sentences", 4, stdin=talk(lines)))
    assert chosen == [line for line in lines if line in chosen]
    texts = {line.text for line in chosen}
    assert len(texts) == 4 and texts & {*PLANTS} and texts & {*EMPIRE}
    assert not texts & {PLANTS[1], EMPIRE[2]}


def test_each_way_of_giving_a_length():
    assert run("ts-summarize", "--ratio", 0.5, stdin=talk()).count("\n") == 7
    assert 20 <= len(run("ts-summarize", "--words", 30, "--plain", stdin=talk()).split()) <= 30
    assert run("ts-summarize", "--sentences", 99, stdin=talk()) == talk()


def test_prose_gives_the_same_however_it_is_wrapped_or_saved():
    prose = " ".join(PLANTS + EMPIRE)
    saved = write("a.txt", textwrap.fill(prose, 72).replace("\n", "\r\n").encode("utf-16"))
    assert run("ts-summarize", saved) == run("ts-summarize", stdin=prose)
    assert run("ts-summarize", stdin="") == "" and run("ts-summarize", stdin="Yes.") == "Yes.\n"


def test_chapters_part_where_the_topic_changes():
    chapters = timed(run("ts-summarize", "--chapters", "--sentences", 2, stdin=talk()))
    assert [line[1:3] for line in chapters] == [(0, 34), (35, 69)]
    assert chapters[0].text in PLANTS and chapters[1].text in EMPIRE


def test_translated_lines_are_judged_by_their_english():
    both = [line._replace(text="हिंदी पाठ", earlier=(line.text,)) for line in LINES]
    starts = [
        [one.start for one in timed(run("ts-summarize", stdin=talk(x)))] for x in (LINES, both)
    ]
    assert starts[0] == starts[1]
    assert "not English" in refusal("ts-summarize", stdin="यह हिंदी है।\n")


def test_the_head_scores_as_it_did_in_training():
    import torch
    from safetensors.torch import load_file

    from corpora.summary.heads import Head

    _, seen = Summarizer().read(PLANTS + EMPIRE)
    (trained := Head("lstm", seen.shape[1]).eval()).load_state_dict(load_file(head.WEIGHTS))
    wanted = trained.scores(torch.from_numpy(seen)).ravel().tolist()
    assert head.scores(seen) == pytest.approx(wanted, abs=1e-4)


def test_rouge_agrees_with_the_rouge_score_package():
    dice, words = random.Random(0), [*" ".join(EMPIRE[:2]).split(), "café", "it's", "A-1", "…"]
    sides = [
        [" ".join(dice.choices(words, k=dice.randrange(15))) for _ in range(200)] for _ in "ab"
    ]
    files = [write(name, "\n".join(side) + "\n") for name, side in zip("ab", sides, strict=True)]
    printed = run("ts-score", files[0], "-i", files[1], "--metric", "rouge", "--sentence", "--json")
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    for line, *pair in zip(printed.splitlines(), *sides, strict=True):
        wanted = {name: score.fmeasure for name, score in scorer.score(*pair).items()}
        assert json.loads(line) == pytest.approx(wanted)
    hindi = run("ts-score", write("c", "यह घर है"), "--metric", "rouge", stdin="यह पेड़ है")
    assert hindi == "ROUGE-1 66.67, ROUGE-2 0.00, ROUGE-L 66.67\n"
