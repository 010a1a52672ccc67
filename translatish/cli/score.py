import click

from translatish.cli import options
from translatish.cli.command import Command
from translatish.cli.options import PATH, flag, option


@click.command("ts-score", cls=Command)
@click.argument("reference", type=PATH)
@options.hypotheses
@option(
    "--metric",
    type=click.Choice(["edit", "cer", "wer", "accuracy", "rouge"]),
    default="edit",
    help="edit is the reference's length less the edit distance; accuracy counts exact lines.",
)
@flag("--sentence --per-line sentence", "Score each line: the count, the length, the percentage.")
@flag("--normalize", "Ignore case and punctuation, and how English spells numbers.")
@flag("--join", "Score each file as one text, however it is cut into lines.")
@flag("--errors", "Sort translations into eight classes of error instead.")
@options.source
@options.known_to
@options.tokenize
@options.as_json
@options.output
def main(
    reference: str,
    hypotheses: str,
    metric: str,
    sentence: bool,
    normalize: bool,
    join: bool,
    errors: bool,
    source: str | None,
    model: str | None,
    tokenize: str,
    as_json: bool,
    output: str | None,
) -> None:
    """Score lines against REFERENCE by edit distance, by ROUGE, or by their kind of error.

    \b
    Examples:
      ts-score answers.txt < typed.txt
      ts-asr talk.mp4 | ts-score talk.txt --metric wer --normalize --join
      ts-summarize talk.txt | ts-score abstract.txt --metric rouge --join
      ts-translate test.en | ts-score test.hi --errors --source test.en
    """
    for name, given in {"metric": metric != "edit", "normalize": normalize, "join": join}.items():
        options.exclusive(errors=errors, **{name: given})
    options.exclusive(normalize=normalize, **{"metric rouge": metric == "rouge"})
    if (source and not errors) or (model and not source):
        raise click.UsageError("--source needs --errors, and --model needs --source")
    from translatish.cli.output import emit_lines
    from translatish.metrics.reports import fault_report, rouge_report, tally_report
    from translatish.metrics.rows import read_rows

    paths = [hypotheses, reference, *filter(None, [source])]
    rows = read_rows(paths, join=join)
    if errors:
        emit_lines(fault_report(rows, tokenize, model, as_json, each=sentence), output, paths)
        return
    if metric == "rouge":
        emit_lines(rouge_report(rows, as_json, each=sentence), output, paths)
        return
    from translatish.metrics.edits import tallies, total

    lines = tallies(rows, metric, normalize=normalize)
    shown = lines if sentence else [total(lines)]
    emit_lines((tally_report(one, metric, as_json, bare=sentence) for one in shown), output, paths)
