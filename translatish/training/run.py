"""One run: a job trained into a folder, and scored."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from translatish.core.batches import Buckets
from translatish.core.devices import Team
from translatish.core.model import Model
from translatish.core.trainer import CHECKPOINT, Trainer
from translatish.core.weights import fill, load_weights
from translatish.corpus.read import Pair, as_lines, read_pairs
from translatish.errors import InputError
from translatish.files import write_text
from translatish.models.folder import ModelFolder
from translatish.training import folders
from translatish.training.evaluation import describe, evaluate
from translatish.training.folders import RUN, SUMMARY, read_json, write_json
from translatish.training.job import Job, stretch
from translatish.training.texts import card

type OnProgress = Callable[[Path, float, dict[str, Any]], None]  # share done, and the last log row

_BACK_BEAM = 2


def sizes(job: Job) -> dict[str, Any]:
    """The part of the summary that needs no training."""
    model = job.starting_model() if job.start else job.new_model(*job.vocabularies())
    return describe(job, model, job.encoded(model, job.train, "training"))


def run(
    job: Job,
    folder: Path,
    team: Team,
    *,
    force: bool = False,
    reuse: bool = False,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Returns the summary. With `reuse`, a finished run of this very job is not done again."""
    identity, leading = job.identity() | {"processes": team.size}, team.rank == 0
    if job.start and Path(job.start).resolve().is_relative_to(folder.resolve()):
        raise InputError(folder, "it holds the starting model; name a new folder")
    with ExitStack() as stack:
        if leading:
            stack.enter_context(folders.holding(folder, RUN))
        same = leading and read_json(folder / RUN) == identity
        if summary := team.agree(reuse and same and read_json(folder / SUMMARY)):
            return summary
        anew = team.agree(leading and folders.must_clear(folder, identity, force))
        model = _model(job, folder, team, anew or not (folder / CHECKPOINT).exists())
        pairs = job.encoded(model, job.train, "training")
        dev = job.encoded(model, job.dev, "dev")
        config = model.config._replace(
            length_penalty=job.recipe.search.length_penalty,
            stretch=model.config.stretch if job.start else stretch(pairs),
            weights="best.safetensors",
        )
        if leading and anew:  # only now, when nothing more can be wrong with the job
            folders.clear(folder)
            write_json(folder / RUN, identity)
        if leading and not (folder / CHECKPOINT).exists():
            model._replace(config=config).save_vocabularies(folder).save(folder)
        team.agree(None)
        summary = describe(job, model, pairs)
        if job.unpaired:
            made = _back_translated(job, folder, team, on_progress)
            pairs += (fitting := job.encoded(model, made, "back-translated"))
            summary["pairs"]["back-translated"] = len(fitting)
        schedule = job.recipe.train
        limits = schedule.batch_tokens, schedule.batch_sentences
        feed = Buckets(pairs, *limits, schedule.seed, (team.rank, team.size), schedule.bucket)
        trainer = Trainer(model.network, schedule, team, folder)
        for done in trainer.run(feed, [*Buckets(dev, *limits).epoch(0)], job.recipe.int8):
            if on_progress and leading:
                on_progress(folder, done, trainer.progress.log[-1])
        if leading:
            config = ModelFolder.open(folder).config._replace(weights=trainer.winner.name)
            config.save(folder)
            fill(model.network.eval(), load_weights(trainer.winner), trainer.winner)
            summary |= evaluate(job, model._replace(config=config), trainer.progress, folder)
            write_text(folder / "README.md", card(job, config, summary))
            write_json(folder / SUMMARY, summary)
            (folder / CHECKPOINT).unlink()
        return team.agree(summary)


def _model(job: Job, folder: Path, team: Team, anew: bool) -> Model:
    if job.start:
        return job.starting_model()
    learn = job.vocabularies if anew else lambda: ModelFolder.open(folder).vocabularies()
    vocabularies = team.agree(learn() if team.rank == 0 else None)
    assert vocabularies
    return job.new_model(*vocabularies)


def _back_translated(
    job: Job, folder: Path, team: Team, on_progress: OnProgress | None
) -> list[Pair]:
    """A model of the other direction writes a source for each unpaired sentence."""
    path, home = folder / "back.tsv", folder / "reverse"
    if team.agree(not path.exists()):
        run(job.reversed(), home, team, reuse=True, on_progress=on_progress)
        if team.rank == 0:
            model = Model.load(ModelFolder.open(home))
            model.network.to(team.device)
            made = zip(model.search(job.unpaired, _BACK_BEAM), job.unpaired, strict=True)
            ended = ((best[0].pieces, text) for best, text in made if best and best[0].ended)
            write_text(path, as_lines((model.target.decode(ids), text) for ids, text in ended))
    return [pair for pair in read_pairs(team.agree(path), ["1", "2"]) if all(pair)]
