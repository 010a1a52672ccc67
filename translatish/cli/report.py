import click

from translatish.cli import options
from translatish.cli.command import Command
from translatish.cli.options import PATH, option


@click.command("ts-report", cls=Command)
@click.argument("paths", nargs=-1, type=PATH)
@option("--reference", type=PATH, metavar="FILE", help="Also report on translations, against this.")
@options.hypotheses
@options.source
@options.known_to
@options.tokenize
@option("--title", default="Translatish report", metavar="TEXT", help="The page's heading.")
@options.output
def main(
    paths: tuple[str, ...],
    reference: str | None,
    hypotheses: str,
    source: str | None,
    model: str | None,
    tokenize: str,
    title: str,
    output: str | None,
) -> None:
    """Write one HTML page of plots about PATHS.

    Each is a corpus, the JSON of `ts-corpus clean`, or the folder of a split, a run or a grid.

    \b
    Examples:
      ts-report clean.tsv funnel.json data model -o report.html
      ts-translate test.en | ts-report --reference test.hi --source test.en -o report.html
    """
    if not (paths or reference):
        raise click.UsageError("name something to report on")
    from translatish.cli.output import emit
    from translatish.metrics.bleu import Bleu
    from translatish.report.page import evaluation, page, sections

    scored = [hypotheses, reference, *filter(None, [source])] if reference else []
    parts = [
        *sections(paths),
        *([evaluation(scored, Bleu(tokenize=tokenize), model)] if scored else []),
    ]
    emit([page(parts, title)], output, [*paths, *scored])
