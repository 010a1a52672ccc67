"""python -m corpora.summary DATA FOLDER: train each head, and print how they compare."""

import sys
from collections.abc import Callable
from pathlib import Path
from shutil import copyfile

import numpy as np
import torch

from corpora.summary.data import Text, oracle, texts
from corpora.summary.heads import KINDS, Head, Texts
from translatish.core.devices import Team
from translatish.core.settings import Schedule
from translatish.core.trainer import CHECKPOINT, Trainer
from translatish.core.weights import fill, load_weights
from translatish.metrics.rouge import mean_rouge
from translatish.summary.choosing import Length, choose
from translatish.summary.encoder import WIDTH
from translatish.summary.features import centrality
from translatish.tables import aligned

_DEV_ARTICLES = 200


def labelled(text: Text) -> tuple[torch.Tensor, torch.Tensor]:
    labels = torch.zeros(len(text.seen), dtype=torch.long)
    labels[oracle(text)] = 1
    return torch.from_numpy(text.seen), labels


def trained(kind: str, train: Texts, dev: Texts, folder: Path) -> Head:
    torch.manual_seed(0)
    folder.mkdir(exist_ok=True)
    head = Head(kind, next(dev.epoch(0)).source.shape[1])
    rate = 1e-2 if kind == "linear" else 3e-3
    schedule = Schedule(rate=rate, smoothing=0.0, epochs=8, schedule="linear", precision="float32")
    trainer = Trainer(head, schedule, Team.alone("cpu"), folder)
    for _ in trainer.run(train, [*dev.epoch(0)]):
        pass
    (folder / CHECKPOINT).unlink()
    copyfile(trainer.winner, folder / "head.safetensors")
    fill(head, load_weights(trainer.winner), trainer.winner)
    return head.eval().requires_grad_(False)


def measured(score: Callable[[np.ndarray], np.ndarray], held: list[Text]) -> str:
    rows = []
    for sentences, summary, words, seen in held:
        sizes = [len(sentence.split()) for sentence in sentences]
        chosen = choose(score(seen), seen[:, :WIDTH], sizes, Length(words=words))
        rows.append((" ".join(sentences[place] for place in sorted(chosen)), summary))
    return " / ".join(f"{100 * value:.2f}" for value in mean_rouge(rows))


def main(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    names = "qmsum-train", "qmsum-val", "cnn-train"
    meetings, held, articles = (texts(data / f"{name}.jsonl.xz", folder) for name in names)
    devs = held, articles[:_DEV_ARTICLES]
    train = Texts([*map(labelled, meetings + articles[_DEV_ARTICLES:])])
    dev = Texts([labelled(text) for part in devs for text in part])
    scorers = {"unsupervised": lambda seen: 10 * centrality(seen[:, :WIDTH])}
    for kind in KINDS:
        head = trained(kind, train, dev, folder / kind)
        scorers[kind] = lambda seen, head=head: head.scores(torch.from_numpy(seen))[:, 0].numpy()
    rows = [[name, *(measured(score, part) for part in devs)] for name, score in scorers.items()]
    print(*aligned([["ROUGE-1 / 2 / L", "meetings", "articles"], *rows]), sep="\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
