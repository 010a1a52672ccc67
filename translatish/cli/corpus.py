from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Group
from translatish.cli.options import COUNT, FOLDER, PATH, flag, option

FRACTION = click.FloatRange(0, 1)
AMOUNT = click.FloatRange(min=0)
figures = option("--json", type=PATH, metavar="FILE", help="Write the figures here, not to stderr.")


@click.group("ts-corpus", cls=Group)
def main() -> None:
    """Fetch, read, clean, split and describe parallel text, as lines of SOURCE<TAB>TARGET.

    \b
    Examples:
      ts-corpus read pairs.xlsx | ts-corpus clean | ts-corpus split --out-dir data
      ts-corpus read --aligned news.en.gz news.hi.gz -o news.tsv
      ts-corpus stats data/test.tsv --against data/train.tsv
      ts-corpus fetch corpora/urdu.toml raw
    """


@main.command()
@click.argument("manifest", type=PATH)
@click.argument("names", nargs=-1)
@option("--from folder", "CORPORA", type=FOLDER, metavar="DIR", help="Stands in for the network.")
def fetch(manifest: str, names: tuple[str, ...], folder: str | None) -> None:
    """Download and check the files of MANIFEST, or those NAMES alone, and print their paths."""
    from translatish.cli.output import emit_lines
    from translatish.corpus.fetch import fetch

    emit_lines(fetch(manifest, names, folder or ""), None)


@main.command()
@options.files
@option("--columns", nargs=2, metavar="A B", help="By header or number; for TMX, by language.")
@flag("--aligned", "FILES are a source and a target, line for line.")
@options.output
def read(
    files: tuple[str, ...], columns: tuple[str, str] | None, aligned: bool, output: str | None
) -> None:
    """Print the pairs of TSV, CSV, xlsx, ods or TMX FILES. Text may be .gz, .bz2, .xz or .zst."""
    options.exclusive(columns=columns, aligned=aligned)
    if aligned and len(files) != 2:
        raise click.UsageError("--aligned needs two files")
    from translatish.cli.output import emit_many
    from translatish.corpus.read import as_lines, read_aligned, read_all

    pairs = read_aligned(*files) if aligned else read_all(files, columns or ())
    emit_many(as_lines(pairs), output, files)


@main.command()
@options.files
@option("--languages", nargs=2, default=("en", "hi"), metavar="A B", help="Of source and target.")
@flag("--simplify", "For word models: lower case, no addresses or notes, plain punctuation.")
@option("--min-words", type=COUNT, default=1, metavar="N", help="A side with fewer is empty.")
@option("--script", type=FRACTION, default=0.4, metavar="X", help="Least share of own letters.")
@option(
    "--percentile",
    type=click.FloatRange(0, 100),
    default=100,
    metavar="X",
    help="Drop a pair if a side is longer than this share of the rest.",
)
@option(
    "--ratio",
    type=AMOUNT,
    nargs=2,
    default=(0.25, 4),
    metavar="LOW HIGH",
    help="Target words for each source word.",
)
@figures
@options.output
def clean(files: tuple[str, ...], json: str | None, output: str | None, **settings: Any) -> None:
    """Normalise pairs, and drop the empty, repeated, wrong-script, long and lopsided ones."""
    from translatish.cli.output import emit_figures, emit_many
    from translatish.corpus.clean import Cleaner
    from translatish.corpus.read import as_lines, read_all

    cleaner = Cleaner(**settings)
    emit_many(as_lines(cleaner.clean(read_all(files))), output, files)
    emit_figures(cleaner.funnel, json, files)


@main.command()
@options.files
@option("--out-dir", type=FOLDER, required=True, metavar="DIR", help="For train, dev and test.tsv.")
@option("--dev", type=AMOUNT, default=0.1, metavar="X", help="A share, or a number of pairs.")
@option("--test", type=AMOUNT, default=0.1, metavar="X", help="A share, or a number of pairs.")
@option("--strata", type=click.IntRange(1, 100), default=5, metavar="N", help="Length quantiles.")
@option("--seed", type=int, default=42, metavar="N", help="Another gives another split.")
@figures
@options.force
def split(
    files: tuple[str, ...], out_dir: str, json: str | None, force: bool, **settings: Any
) -> None:
    """Deal pairs into parts of like lengths. No source sentence lands in two."""
    from translatish.cli.output import emit_figures
    from translatish.corpus.read import read_all
    from translatish.corpus.split import Splitter

    splitter = Splitter(**settings)
    splitter.write(read_all(files), out_dir, force=force)
    emit_figures(splitter.figures, json, files)


@main.command()
@options.files
@option("--against", type=PATH, metavar="FILE", help="Training pairs, for OOV and shared lines.")
@option("--min-frequency", type=COUNT, default=1, metavar="N", help="Rarer words are unknown.")
@options.as_json
@options.output
def stats(
    files: tuple[str, ...],
    against: str | None,
    min_frequency: int,
    as_json: bool,
    output: str | None,
) -> None:
    """Count tokens, types, lengths and coverage."""
    import json

    from translatish.cli.output import emit_lines
    from translatish.corpus.read import read_all, read_pairs
    from translatish.corpus.stats import as_table, describe

    found = describe(read_all(files), read_pairs(against) if against else None, min_frequency)
    lines = [json.dumps(found)] if as_json else as_table(found)
    emit_lines(lines, output, [*(files or "-"), against or ""])
