"""The one training loop. In its folder it keeps the best weights, a log and a checkpoint."""

import copy
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import monotonic

import torch
from torch.compiler import set_stance
from torch.nn.parallel import DistributedDataParallel

from translatish.core.batches import Batch, Feed
from translatish.core.checkpoint import Progress, load_checkpoint, save_checkpoint
from translatish.core.devices import Team, working_in, working_type
from translatish.core.loss import backward, measure
from translatish.core.network import Network
from translatish.core.optimisers import optimisers, rate_share
from translatish.core.settings import Schedule
from translatish.core.weights import save_weights, weights_of
from translatish.errors import TranslatishError
from translatish.files import write_text

CHECKPOINT, LOG = "checkpoint.safetensors", "log.jsonl"
_AVERAGE_EVERY = 4  # steps
_SAVE_EVERY = 300  # seconds, besides each validation


class Trainer:
    """Goes on from the folder's checkpoint, if there is one.

    The weights with the lowest dev loss are kept as `best`, and their running mean as `average`.
    """

    def __init__(
        self,
        network: Network,
        schedule: Schedule,
        team: Team,
        folder: Path,
        teacher: Network | None = None,
    ) -> None:
        self._schedule, self._team, self._folder, self._teacher = schedule, team, folder, teacher
        self._network = network.to(team.device)
        self._dtype = working_type(network, schedule.precision)
        self._kept = {"best": network}
        if schedule.average:
            self._kept["average"] = copy.deepcopy(network).requires_grad_(False)
        self._steppers = optimisers(network, schedule, self._dtype)
        self.progress = Progress(sums=[0.0] * 4)
        if (folder / CHECKPOINT).exists():
            networks = [*self._kept.values()]
            self.progress = load_checkpoint(folder / CHECKPOINT, networks, self._steppers)
        self._groups = [group for stepper in self._steppers for group in stepper.param_groups]
        self._peaks = [group["lr"] for group in self._groups]
        self._sums = torch.tensor(self.progress.sums, dtype=torch.float64, device=team.device)
        self._sums *= team.rank == 0
        self._shared = DistributedDataParallel(network) if team.size > 1 else network
        self._share = 0.0

    @property
    def winner(self) -> Path:
        """The file of the weights that did best on the dev set."""
        lowest = self.progress.lowest
        return self._folder / f"{min(lowest, key=lowest.__getitem__)}.safetensors"

    def run(self, feed: Feed, dev: Sequence[Batch], int8: bool = False) -> Iterator[float]:
        """Gives the share that is done, after each step."""
        schedule, progress = self._schedule, self.progress
        began, saved = monotonic() - progress.seconds, progress.seconds
        if not progress.log:  # so that fine-tuning can never end worse than it began
            self._validate(feed, dev, int8)
        while not progress.stopped:
            for batch in feed.epoch(progress.epoch, progress.done):
                self._step(batch.to(self._team.device), feed)
                progress.seconds = self._team.agree(monotonic() - began)
                progress.done += 1
                if progress.done == feed.steps:
                    progress.epoch, progress.done = progress.epoch + 1, 0
                if self._done(feed) >= 1:
                    progress.stopped = "epochs" if progress.epoch == schedule.epochs else "time"
                every = schedule.validate_every
                if progress.stopped or not (progress.step % every if every else progress.done):
                    self._validate(feed, dev, int8)
                    saved = progress.seconds
                elif progress.seconds > saved + _SAVE_EVERY:
                    self._save()
                    saved = progress.seconds
                yield self._done(feed)
                if progress.stopped:
                    break

    def _done(self, feed: Feed) -> float:
        minutes, progress = self._schedule.minutes, self.progress
        by_steps = progress.step / (feed.steps * self._schedule.epochs) if feed.steps else 0
        return max(by_steps, progress.seconds / 60 / minutes if minutes else 0)

    def _step(self, batch: Batch, feed: Feed) -> None:
        schedule, progress, team = self._schedule, self.progress, self._team
        done = self._done(feed)
        progress.step += 1
        # Dropout is seeded anew each step, so a checkpoint needs no generator's state.
        torch.manual_seed(hash((schedule.seed, progress.step, team.rank)))
        with working_in(team.device, self._dtype):
            with torch.no_grad():
                taught = self._teacher(batch) if self._teacher else None
            logits = self._shared(batch)
        self._sums[0] += backward(logits, batch.labels, schedule.smoothing, taught, feed.pieces)
        self._sums[1] += len(logits)
        self._sums[2] += torch.nn.utils.clip_grad_norm_(self._network.parameters(), schedule.clip)
        self._sums[3] += 1
        self._share = rate_share(schedule, progress.step, done, progress.halvings)
        for group, peak in zip(self._groups, self._peaks, strict=True):
            group["lr"] = peak * self._share
        for stepper in self._steppers:
            stepper.step()
            stepper.zero_grad()
        if schedule.average and progress.step % _AVERAGE_EVERY == 0:
            weights, averaged = ([*weights_of(kept).values()] for kept in self._kept.values())
            span = min(schedule.average, progress.step / 10)  # it must not hold on to the start
            torch._foreach_lerp_(averaged, weights, min(1, _AVERAGE_EVERY / span))

    def _validate(self, feed: Feed, dev: Sequence[Batch], int8: bool) -> None:
        schedule, progress = self._schedule, self.progress
        loss, pieces, norms, steps = self._team.add(self._sums).tolist()
        self._sums.zero_()
        progress.pieces += int(pieces)
        row = {"step": progress.step, "epoch": progress.step / feed.steps if feed.steps else 0}
        row |= {"seconds": progress.seconds, "pieces": progress.pieces}
        if steps:
            rate = schedule.rate * self._share
            row |= {"rate": rate, "gradient_norm": norms / steps, "loss": loss / pieces}
        gains = set()
        for name, network in self._kept.items():
            # Compiling for the dev set's many shapes would take longer than measuring them.
            with working_in(self._team.device, self._dtype), set_stance("force_eager"):
                plain, smoothed = self._team.agree(measure(network.eval(), dev, schedule.smoothing))
            if not plain < 700:  # its exponential would overflow
                raise TranslatishError(f"training diverged by step {progress.step}; lower the rate")
            prefix = "dev" if name == "best" else name
            row |= {f"{prefix}_loss": plain, f"{prefix}_perplexity": math.exp(plain)}
            row[f"{prefix}_smoothed_loss"] = smoothed
            if plain < progress.lowest.get(name, math.inf):
                gains.add(name)
                progress.lowest[name] = plain
                if self._team.rank == 0:
                    path = self._folder / f"{name}.safetensors"
                    save_weights(weights_of(network), path, int8=int8)
        progress.flat = 0 if gains else progress.flat + 1
        progress.waited = 0 if "best" in gains else progress.waited + 1
        if progress.waited > schedule.plateau:
            progress.halvings, progress.waited = progress.halvings + 1, 0
        if progress.flat == schedule.patience > 0:
            progress.stopped = progress.stopped or "patience"
        progress.log.append(row)
        self._network.train()
        self._save()

    def _save(self) -> None:
        self.progress.sums = self._team.add(self._sums.clone()).tolist()
        if self._team.rank == 0:
            write_text(self._folder / LOG, (f"{json.dumps(row)}\n" for row in self.progress.log))
            networks = [*self._kept.values()]
            save_checkpoint(self._folder / CHECKPOINT, networks, self._steppers, self.progress)
