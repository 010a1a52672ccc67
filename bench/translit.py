"""Transliteration: accuracy on the public test sets, and speed."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median, quantiles

from bench.inputs import Inputs
from bench.race import run, table, words
from translatish.files import read_lines
from translatish.metrics.edits import tallies, total
from translatish.translit import Transliterator


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path)]


def translit(inputs: Inputs, rounds: int) -> None:
    """Each spelling counts once. A romanisation is right if anyone gave it."""
    hindi, roman, results = Transliterator(), Transliterator("roman"), []
    for name in "dev", "test":
        rows = _rows(inputs.data / f"xlit/{name}.tsv")
        spellings, attested = [row[1] for row in rows], {(row[0], row[1]) for row in rows}
        written = sorted({row[0] for row in rows})
        shares = (
            [best == row[0] for best, row in zip(hindi.convert(spellings), rows, strict=True)],
            [
                row[0] in some
                for some, row in zip(hindi.candidates(spellings, 3), rows, strict=True)
            ],
            [pair in attested for pair in zip(written, roman.convert(written), strict=True)],
        )
        results.append([name, *(f"{100 * fmean(share):.1f}" for share in shares)])
    table("Dakshina, per cent of words right", ["", "First", "In three", "To Roman"], results)
    romaji, answers, swiftkey = zip(*_rows(inputs.data / "japanese/test.tsv"), strict=True)
    outputs = {"ts-translit": [*Transliterator("ja").convert(romaji)], "SwiftKey": swiftkey}
    rates = {n: total(tallies(zip(o, answers, strict=True))).error_rate for n, o in outputs.items()}
    table("Japanese", ["", "CER"], ([name, f"{100 * rate:.1f}"] for name, rate in rates.items()))


def _typed(lines: list[str], *options: str) -> list[str]:
    """Milliseconds to the first answer, and the median and 95th percentile of the others."""
    command, times = [Path(sys.executable).with_name("ts-translit"), *options], []
    began = time.perf_counter()
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in lines:
            process.stdin.write(f"{line}\n".encode())
            process.stdout.readline()
            times.append(1000 * (time.perf_counter() - began))
            began = time.perf_counter()
    return [f"{n:.0f}" for n in (times[0], median(times[1:]), quantiles(times[1:], n=20)[-1])]


def translit_speed(inputs: Inputs, rounds: int) -> None:
    """Running text is the news test set's Hindi, romanised. Unseen words are Aksharantar's."""
    prose = [*Transliterator("roman").convert(read_lines(inputs.data / "mt/newstest2014.hi"))]
    unseen = sorted({row[1] for row in _rows(inputs.data / "xlit/aksharantar-dev.tsv")})
    romaji = [row[0] for row in _rows(inputs.data / "japanese/test.tsv")]
    rows = []
    for name, lines in {"Running text": prose, "Unseen words": unseen}.items():
        seconds = run(words("ts-translit", inputs.lines("roman.txt", lines))).seconds
        rows.append([name, f"{sum(len(line.split()) for line in lines) / seconds:,.0f}"])
    table("Whole commands", ["", "Words a second"], rows)
    typed = [
        ["Hindi", *_typed(["aap kaise hain?", *prose[:200]])],
        ["Hindi, a rare word first", *_typed(unseen[:200])],
        ["Japanese", *_typed(romaji[:200], "--to", "ja")],
    ]
    table("Typed lines, in ms", ["", "First", "Median", "95th percentile"], typed)
