"""The figures of a run's summary."""

import random
from itertools import batched
from pathlib import Path
from time import perf_counter
from typing import Any

import torch

from translatish.core.batches import Buckets, Pair, batch_of
from translatish.core.checkpoint import Progress
from translatish.core.model import Model
from translatish.corpus.read import as_lines
from translatish.files import write_text
from translatish.metrics.bleu import Bleu
from translatish.models.vocabulary import BOS, EOS
from translatish.training.job import Job

_ALONE = 20  # sentences that are timed one at a time
_WATCHED = 12  # pieces, about, in the sentence whose attention is kept


def describe(job: Job, model: Model, pairs: list[Pair]) -> dict[str, Any]:
    schedule = job.recipe.train
    bucketed = Buckets(pairs, schedule.batch_tokens, schedule.batch_sentences).groups(0)
    order = random.Random(0).sample(range(len(pairs)), len(pairs))
    shuffled = [*map(list, batched(order, len(pairs) // len(bucketed)))]

    def padding(groups: list[list[int]]) -> dict[str, Any]:
        sides = [[len(pairs[i][side]) + 2 - side for i in g] for g in groups for side in (0, 1)]
        share = 1 - sum(map(sum, sides)) / sum(max(side) * len(side) for side in sides)
        return {"share": share, "example": sides[1][:128]}

    left_out = len(job.train) - len(pairs)
    return {
        "pairs": {"train": len(pairs), "too long": left_out, "dev": len(job.dev)},
        "vocabularies": {"source": len(model.source), "target": len(model.target)},
        "parameters": model.network.sizes(),
        "padding": {"bucketed": padding(bucketed), "shuffled": padding(shuffled)},
    }


def evaluate(job: Job, model: Model, progress: Progress, folder: Path) -> dict[str, Any]:
    """Also writes the test pairs and each decoder's output for them."""
    bleu = Bleu(tokenize=job.recipe.search.tokenize, threads=torch.get_num_threads())
    last = progress.log[-1]
    prefix = "average" if model.config.weights.startswith("average") else "dev"
    row = min(progress.log, key=lambda row: row[f"{prefix}_loss"])
    sources, references = zip(*job.dev, strict=True)
    summary = {
        "stopped": progress.stopped,
        **{key: last[key] for key in ("step", "epoch", "seconds", "pieces")},
        "kept": {
            "weights": model.config.weights,
            "epoch": row["epoch"],
            **{key: row[f"{prefix}_{key}"] for key in ("loss", "perplexity", "smoothed_loss")},
            "bleu": bleu.corpus(zip(model.translate(sources, 1), references, strict=True)).bleu,
        },
        "attention": _attention(job, model),
        "test": {},
    }
    if job.test:
        write_text(folder / "test.tsv", as_lines(job.test))
        sources, references = zip(*job.test, strict=True)
        for name, beam in ("greedy", 1), ("beam", job.recipe.search.beam):
            began, outputs = perf_counter(), model.translate(sources, beam)
            middle = perf_counter()
            alone = [model.translate([source], beam) for source in sources[:_ALONE]]
            ended, score = perf_counter(), bleu.corpus(zip(outputs, references, strict=True))
            write_text(folder / f"test.{name}.txt", (f"{output}\n" for output in outputs))
            summary["test"][name] = {
                **{key: getattr(score, key) for key in ("bleu", "bleu_n", "chrf", "signature")},
                "ms_batched": 1000 * (middle - began) / len(sources),
                "ms_alone": 1000 * (ended - middle) / len(alone),
            }
    return summary


@torch.no_grad()
def _attention(job: Job, model: Model) -> dict[str, Any] | None:
    pairs = job.encoded(model, job.dev, "dev")
    source, target = min(pairs, key=lambda pair: sum(abs(len(side) - _WATCHED) for side in pair))
    weights = model.network.attention(batch_of([[(source, target)]]).to(model.network.device))
    if weights is None:
        return None
    return {
        "source": model.source.names([BOS, *source, EOS]),
        "target": model.target.names([*target, EOS]),
        "weights": weights.double().round(decimals=3).tolist(),
    }
