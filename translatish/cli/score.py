import click

from translatish.cli import options
from translatish.cli.command import Command
from translatish.cli.options import PATH, flag, option


@click.command("ts-score", cls=Command)
@click.argument("reference", type=PATH)
@options.hypotheses
@option(
    "--metric",
    type=click.Choice(["edit", "cer", "wer", "accuracy"]),
    default="edit",
    help="edit is the reference's length less the edit distance; accuracy counts exact lines.",
)
@flag("--sentence --per-line sentence", "Score each line: the count, the length, the percentage.")
@flag("--normalize", "Ignore case and punctuation, and how English spells numbers.")
@flag("--join", "Score each file as one text, however it is cut into lines.")
@options.as_json
@options.output
def main(
    reference: str,
    hypotheses: str,
    metric: str,
    sentence: bool,
    normalize: bool,
    join: bool,
    as_json: bool,
    output: str | None,
) -> None:
    """Score lines against REFERENCE by edit distance.

    \b
    Examples:
      ts-score answers.txt < typed.txt
      ts-asr talk.mp4 | ts-score talk.txt --metric wer --normalize --join
    """
    from translatish.cli.output import emit_lines
    from translatish.metrics.edits import tallies, total
    from translatish.metrics.reports import tally_report
    from translatish.metrics.rows import read_rows

    paths = [hypotheses, reference]
    lines = tallies(read_rows(paths, join=join), metric, normalize=normalize)
    shown = lines if sentence else [total(lines)]
    emit_lines((tally_report(one, metric, as_json, bare=sentence) for one in shown), output, paths)
