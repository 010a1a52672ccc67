from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command
from translatish.cli.options import FOLDER, flag, option


@click.command("ts-train", cls=Command)
@click.argument("recipe", type=options.PATH)
@click.argument("overrides", nargs=-1, metavar="[KEY=VALUE]...")
@option("-o --out-dir", type=FOLDER, metavar="DIR", help="For the model, its log and its scores.")
@option("--from start", metavar="MODEL", help="Fine-tune en-hi, a model folder or a hub model.")
@flag("--dry-run", "Check the recipe and the text, and count the parameters.")
@flag("--force", "Replace a finished run, or one with other settings.")
@options.as_json
@options.quiet
@options.threads
@options.device
def main(
    recipe: str,
    overrides: tuple[str, ...],
    out_dir: str | None,
    dry_run: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Train a model, or a grid of them, and score it.

    RECIPE is a TOML file, or one of the built-in adapt, lstm and transformer. The same command
    resumes a run that was stopped.

    \b
    Examples:
      ts-train transformer data.train=train.tsv data.test=test.tsv -o model
      ts-train adapt --from en-hi data.train=physics.xlsx -o physics
      ts-train mine.toml model.hidden=256 train.minutes=20 -o small
      torchrun --nproc-per-node 2 --no-python ts-train mine.toml -o model
    """
    if not (out_dir or dry_run):
        raise click.UsageError("name a folder for the model with -o")
    import json

    from translatish.cli.output import emit_lines
    from translatish.training.texts import result_lines
    from translatish.training.work import train

    result = train(recipe, overrides, None if dry_run else out_dir, **settings)
    emit_lines([json.dumps(result)] if as_json and result else result_lines(result), None)
