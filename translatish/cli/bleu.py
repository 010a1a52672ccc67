from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command
from translatish.cli.options import PATH, flag, option


@click.command("ts-bleu", cls=Command)
@click.argument("references", nargs=-1, required=True, type=PATH)
@options.hypotheses
@flag("--sentence", "Score each line: BLEU, chrF++, BLEU-1, BLEU-2, BLEU-3.")
@options.tokenize
@flag("--lowercase", "Ignore case.")
@flag("--ignore-punctuation", "Ignore punctuation.")
@option(
    "--smooth",
    type=click.Choice(["exp", "floor", "add-k", "none"]),
    default="exp",
    help="What an n-gram size with no match counts for.",
)
@option("--smooth-value", type=click.FloatRange(min=0), metavar="X", help="For floor and add-k.")
@option("--compare", type=PATH, metavar="FILE", help="Test against another system's output.")
@option("--samples", type=options.COUNT, default=1000, metavar="N", help="Bootstrap draws.")
@option("--seed", type=click.IntRange(min=0), default=12345, metavar="N", help="For the bootstrap.")
@options.as_json
@options.output
@options.threads
def main(
    references: tuple[str, ...],
    hypotheses: str,
    sentence: bool,
    compare: str | None,
    samples: int,
    seed: int,
    as_json: bool,
    output: str | None,
    **settings: Any,
) -> None:
    """Score translations against REFERENCES with BLEU and chrF++, as sacreBLEU does.

    \b
    Examples:
      ts-translate < test.en | ts-bleu test.hi
      ts-bleu -i new.hi first.hi second.hi --tokenize indic --json
      ts-bleu -i new.hi test.hi --compare old.hi
    """
    options.exclusive(sentence=sentence, compare=compare)
    from translatish.cli.output import emit_lines
    from translatish.metrics import bootstrap
    from translatish.metrics.bleu import Bleu
    from translatish.metrics.reports import corpus_report, sentence_report
    from translatish.metrics.rows import read_rows

    paths = [hypotheses, *([compare] if compare else []), *references]
    metric, rows = Bleu(**settings), read_rows(paths)
    if sentence:
        emit_lines((sentence_report(s, as_json) for s in metric.sentences(rows)), output, paths)
    elif compare:
        compared = bootstrap.compare(metric, rows, samples=samples, seed=seed)
        emit_lines(corpus_report(*compared, as_json), output, paths)
    else:
        emit_lines(corpus_report(metric.corpus(rows), {}, as_json), output, paths)
