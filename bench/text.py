"""Translation, the scorers, and how soon each command starts."""

import random
import sys
from importlib.metadata import distribution
from pathlib import Path
from statistics import median

from bench.inputs import Inputs
from bench.race import PEERS, race, run, table, words
from translatish.compute import allowed_cores
from translatish.files import read_lines
from translatish.metrics.bleu import Bleu
from translatish.models import catalogue, store
from translatish.quality import QUALITIES


def plain_translator() -> str:
    folder = store.translator(catalogue.TRANSLATOR)
    script = PEERS / "translate.py", store.compiled(folder), folder.vocabulary
    return words(sys.executable, *script, allowed_cores())


def _scores(output: str, references: list[str]) -> str:
    score = Bleu().corpus(zip(output.split("\n")[:-1], references, strict=True))
    return f"{score.bleu:.2f} / {score.chrf:.2f}"


def hindi(inputs: Inputs, rounds: int) -> None:
    sets = [inputs.data / "mt" / name for name in ("flores_dev", "newstest2014", "talks")]

    def row(quality: str) -> list[str]:
        runs = [run(words("ts-translate", "--quality", quality, f"{stem}.en")) for stem in sets]
        references = [list(read_lines(f"{stem}.hi")) for stem in sets]
        scores = map(_scores, (done.output for done in runs), references, strict=True)
        return [quality, *scores, f"{sum(done.seconds for done in runs):.0f}"]

    table(
        "BLEU / chrF++",
        ["--quality", *(stem.name for stem in sets), "Seconds"],
        map(row, QUALITIES),
    )


def _translate(inputs: Inputs, title: str, pairs: list[list[str]], rounds: int) -> None:
    source = words(inputs.lines("source.en", (english for english, _ in pairs)))
    commands = {
        "ts-translate": f"ts-translate < {source}",
        "CTranslate2": f"{plain_translator()} < {source}",
    }
    references = [reference for _, reference in pairs]
    race(title, commands, rounds, lambda output: f"BLEU / chrF++ {_scores(output, references)}")


def translate(inputs: Inputs, rounds: int) -> None:
    sides = (read_lines(inputs.data / "mt" / f"newstest2014.{side}") for side in ("en", "hi"))
    _translate(inputs, "2,000 lines of news", [*map(list, zip(*sides, strict=True))][:2000], rounds)


def translate_many(inputs: Inputs, rounds: int) -> None:
    _translate(inputs, "20,000 lines of the training corpus", inputs.pairs(20_000), 1)


def _garbled(inputs: Inputs, side: int) -> tuple[Path, Path]:
    """100,000 references, and outputs in which a third of the words are another line's."""
    chance, lines = random.Random(0), [pair[side] for pair in inputs.pairs(100_000)]
    stock = " ".join(lines[:5000]).split()
    outputs = (
        " ".join(chance.choice(stock) if chance.random() < 1 / 3 else w for w in line.split())
        for line in lines
    )
    return inputs.lines("references", lines), inputs.lines("outputs", outputs)


def scorers(inputs: Inputs, rounds: int) -> None:
    references, outputs = _garbled(inputs, 1)
    peer = words("sacrebleu", references, "-i", outputs, "-b", "-w", 2, "--force")
    commands = {
        "ts-bleu": f"{words('ts-bleu', references, '-i', outputs)} | sed -n 1,2p | cut -c 12-16",
        "sacrebleu, BLEU alone": peer,
        "sacrebleu, BLEU and chrF++": f"{peer} -m bleu chrf --chrf-word-order 2",
    }
    race("BLEU over 100,000 lines", commands, rounds, lambda output: " ".join(output.split()))
    references, outputs = _garbled(inputs, 0)
    for metric, flags in ("wer", []), ("cer", ["--cer"]):
        commands = {
            "ts-score": words("ts-score", references, "-i", outputs, "--metric", metric),
            "jiwer": words("jiwer", "-r", references, "-h", outputs, *flags),
        }
        race(f"{metric.upper()} over 100,000 lines", commands, rounds, str.strip)


def start(inputs: Inputs, rounds: int) -> None:
    names = sorted(script.name for script in distribution("translatish").entry_points)
    commands = [*(f"{name} --help" for name in names), "echo Hello | ts-translate", "python -c 0"]
    rows = (
        [
            f"`{command}`".replace("|", "\\|"),
            f"{1000 * median(run(command).seconds for _ in range(21)):.0f}",
        ]
        for command in commands
    )
    table("Starting", ["", "Milliseconds"], rows)
