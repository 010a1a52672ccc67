import click

from translatish.cli import options
from translatish.cli.command import Group, report
from translatish.errors import TranslatishError
from translatish.models import catalogue


def _names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in catalogue.CATALOGUE if name.startswith(typed)]


@click.group("ts-models", cls=Group, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """List, download, remove and export models. The other commands download what they lack.

    \b
    Examples:
      ts-models list
      ts-models get                  # all that the defaults need, before going offline
      ts-models get openai/whisper-small.en
    """
    if not context.invoked_subcommand:
        context.invoke(list_models)


@main.command("list")
@options.as_json
def list_models(as_json: bool) -> None:
    """Show each model's state, size and licence."""
    import json

    from translatish.models import store

    rows = list(store.statuses())
    click.echo(json.dumps([row._asdict() for row in rows]) if as_json else store.table(rows))


@main.command()
@click.argument("names", nargs=-1, shell_complete=_names)
def get(names: tuple[str, ...]) -> None:
    """Download and convert models; by default, those of the main job."""
    from translatish.models import store

    for name in names or catalogue.DEFAULTS:
        try:
            store.get(name)
        except TranslatishError as error:
            report(error)


@main.command()
@click.argument("names", nargs=-1, required=True, shell_complete=_names)
def remove(names: tuple[str, ...]) -> None:
    """Delete models from the cache."""
    from translatish.models import store

    for name in names:
        try:
            store.remove(name)
        except TranslatishError as error:
            report(error)


@main.command()
@click.argument("model")
@click.argument("folder", type=options.FOLDER)
@options.option(
    "--precision", type=click.Choice(["int8", "float32"]), default="int8", help="Of the weights."
)
def export(model: str, folder: str, precision: str) -> None:
    """Write a Transformer, en-hi or a model folder, as a new CTranslate2 FOLDER."""
    from pathlib import Path

    from translatish.models import convert_transformer, store

    convert_transformer.export(store.translator(model), Path(folder), precision)


@main.command()
@click.argument("name", required=False, shell_complete=_names)
def path(name: str | None) -> None:
    """Print where a model is or would be kept; with no name, the cache."""
    from translatish.models import store

    click.echo(store.location(name) if name else store.root())
