"""The model core beside JoeyNMT, fine-tuning, and the corpus filters at ten million pairs."""

import json
import re
from itertools import cycle, islice
from pathlib import Path

from bench.inputs import Inputs
from bench.race import PEERS, run, table, words
from translatish.corpus.read import read_pairs
from translatish.files import read_lines, write_text
from translatish.metrics.bleu import Bleu

_EPOCHS = 2
_LSTM = f"""lstm source.kind=word target.kind=word train.batch_sentences=64 train.epochs={_EPOCHS}
    train.schedule=constant train.average=0 search.tokenize=word"""


def joeynmt(inputs: Inputs, rounds: int, python: Path) -> None:
    """Each side's own clock, so that neither pays for starting. Ours includes its validations."""
    parts, home = {"train": "train", "dev": "val", "test": "test"}, inputs.scratch
    paths = {part: inputs.data / f"urdu/{name}.tsv" for part, name in parts.items()}
    for part, path in paths.items():
        for side, texts in zip(("en", "ur"), zip(*read_pairs(path), strict=True), strict=True):
            inputs.lines(f"{part}.{side}", texts)
    references, rows = list(read_lines(home / "test.ur")), []

    def row(name: str, pieces: float, seconds: float, decoding: float, output: Path) -> None:
        lines = list(read_lines(output))
        score = Bleu(tokenize="word").corpus(zip(lines, references, strict=True))
        speeds = f"{pieces / seconds:,.0f}", f"{len(lines) / decoding:.0f}"
        rows.append([name, *speeds, f"{score.output_length / len(lines):.1f}", f"{score.bleu:.2f}"])

    data = [f"data.{part}={path}" for part, path in paths.items()]
    ours = json.loads(
        run(words("ts-train", *_LSTM.split(), *data, "-o", home / "ours", "--json")).output
    )
    decoding = ours["test"]["beam"]["ms_batched"] * len(references) / 1000
    row("ts-train", ours["pieces"], ours["seconds"], decoding, home / "ours/test.beam.txt")
    config = (PEERS / "joeynmt.yaml").read_text().replace("EPOCHS", str(_EPOCHS))
    (home / "joeynmt.yaml").write_text(config)
    log = run(
        f"{words('cd', home)} && {words(python, '-m', 'joeynmt', 'train', 'joeynmt.yaml')} 2>&1"
    )
    epochs = re.findall(r"num\. of tokens: (\d+), ([\d.]+)\[sec", log.output)
    pieces, seconds = (sum(map(float, column)) for column in zip(*epochs, strict=True))
    decoding = float(re.findall(r"Generation took ([\d.]+)", log.output)[-1])
    row("JoeyNMT", pieces, seconds, decoding, next(home.glob("joeynmt/*.test")))
    heads = ["", "Training tokens a second", "Beam sentences a second", "Words a sentence", "BLEU"]
    table("An LSTM with attention, English to Urdu", heads, rows)


def fine_tuning(inputs: Inputs, rounds: int) -> None:
    """The model is thrown away, having seen a test set. The rest is other articles."""
    sides = (read_lines(inputs.data / f"mt/newstest2014.{side}") for side in ("en", "hi"))
    pairs, model = list(zip(*sides, strict=True)), inputs.scratch / "adapted"
    own = inputs.lines("own.tsv", map("\t".join, pairs[:2000]))
    source, reference = (inputs.lines(f"rest{n}", (p[n] for p in pairs[2000:])) for n in (0, 1))
    took = run(words("ts-train", "adapt", "--from", "en-hi", f"data.train={own}", "-o", model))
    run(words("ts-translate", source, "-o", before := inputs.scratch / "before"))
    score = words("ts-bleu", reference, "--compare", before, "--json")
    gaps = json.loads(run(f"{words('ts-translate', source, '--model', model)} | {score}").output)
    rows = (
        [name, *(f"{gap[key]:.2f}" for key in ("baseline", "score")), f"{gap['p_value']:.3f}"]
        for name, gap in gaps["compare"].items()
    )
    title = f"Fine-tuning on 2,000 pairs: {took.seconds:.0f} s, {took.peak_mb:.0f} MB"
    table(title, ["", "Before", "After", "p"], rows)


def corpus(inputs: Inputs, rounds: int) -> None:
    pairs, rows, home = inputs.pairs(100_000), [], inputs.scratch
    for count in 1_000_000, 10_000_000:
        numbered = enumerate(islice(cycle(pairs), count))  # a number makes each pass new
        lines = (f"{n // len(pairs)} {english}\t{hindi}\n" for n, (english, hindi) in numbered)
        write_text(path := home / "corpus.tsv", lines)
        commands = {
            "read": ["-o", home / "out.tsv"],
            "clean": ["--percentile", 99, "-o", home / "out.tsv", "--json", home / "figures"],
            "split": ["--out-dir", home / "parts", "--force", "--json", home / "figures"],
            "stats": [],
        }
        runs = [run(words("ts-corpus", name, path, *more)) for name, more in commands.items()]
        rows.append([f"{count:,}", *(f"{r.seconds:.0f} s, {r.peak_mb:.0f} MB" for r in runs)])
    table("ts-corpus", ["Pairs", *commands], rows)
