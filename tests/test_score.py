import json
import random
from functools import cache

import pytest
from support import refusal, run, write

from translatish.metrics.edits import tallies


@cache
def levenshtein(a, b):
    if not a or not b:
        return len(a) + len(b)
    swap = levenshtein(a[1:], b[1:]) + (a[0] != b[0])
    return min(swap, levenshtein(a[1:], b) + 1, levenshtein(a, b[1:]) + 1)


def test_the_worked_example():
    output = run(
        "ts-score", write("ref", "ずっと先のことだけどね。\n"), stdin="ずっと好きの時だけどね。\n"
    )
    assert output == "score 8 of 12, accuracy 66.67%\n"


@pytest.mark.parametrize(("metric", "units"), [("edit", str.strip), ("wer", str.split)])
def test_scores_follow_the_definition(metric, units):
    choose = random.Random(3)
    rows = [
        ["".join(choose.choices("aकि🎉 ", k=choose.randrange(12))) for _ in "or"]
        for _ in range(300)
    ]
    for row, tally in zip(rows, tallies(rows, metric), strict=True):
        output, reference = (tuple(units(text)) for text in row)
        assert tally.score == len(reference) - levenshtein(output, reference)


@pytest.mark.parametrize(
    ("metric", "value"), [("cer", 1 / 10), ("wer", 1 / 3), ("accuracy", 1 / 2)]
)
def test_totals(metric, value):
    flags = write("ref", "the cat\nsat\n"), "--metric", metric, "--json"
    assert json.loads(run("ts-score", *flags, stdin="the bat\nsat\n"))[metric] == value


def test_per_line():
    output = run("ts-score", write("ref", "abcd\nxy\n"), "--per-line", stdin="abed\nxy\n")
    assert output == "3\t4\t75.00\n2\t2\t100.00\n"


@pytest.mark.parametrize(
    ("reference", "output", "errors"),
    [
        ("Twenty-five colours, Mr. Rao!", "25 colors\nmister rao", 0),
        ("वह आया।", "वह\nआया", 0),
        ("किला", "केला", 1),
    ],
)
def test_normalising_and_joining(reference, output, errors):
    flags = write("ref", reference), "--metric", "wer", "--normalize", "--join", "--json"
    assert json.loads(run("ts-score", *flags, stdin=output))["errors"] == errors


def test_files_out_of_step_are_refused():
    assert "2 lines, but ref has 1" in refusal("ts-score", write("ref", "a\n"), stdin="a\nb\n")


def test_errors_fall_into_eight_classes():
    reference = "one two three four five six seven eight nine ten."
    outputs = {
        "acceptable": "one two three four five six seven eight ten nine.",
        "hallucination": "something else.",
        "repetition": "one two " * 4,
        "over-generation": "one " + " ".join("abcdefghijklmnopqrstuvwxyz"),
        "under-generation": "two one",
        "reordering": "ten nine eight seven six five four three two one",
        "near miss": "one a three b five c seven ten nine two",
        "partial match": "one a b c d e f g nine",
    }
    write("ref", f"{reference}\n" * 8)
    write("src", "short\n" * 7 + "long " * 32)
    given, text = ("ref", "--errors", "--source", "src"), "\n".join(outputs.values())
    rows = [
        row.split("\t") for row in run("ts-score", *given, "--sentence", stdin=text).splitlines()
    ]
    assert [row[0] for row in rows] == [*outputs]
    groups = json.loads(run("ts-score", *given, "--json", stdin=text))
    assert groups["all"]["classes"] == dict.fromkeys(outputs, 1)
    assert [group["lines"] for group in groups.values()] == [8, 7, 1]
    assert "1 (12.5%)" in run("ts-score", *given, stdin=text)
