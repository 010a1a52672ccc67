"""Telling what each path holds, and putting the sections on one page."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from translatish.errors import InputError, needing
from translatish.files import StrPath, label, read_text
from translatish.metrics.bleu import Bleu
from translatish.metrics.rows import read_rows
from translatish.models import store
from translatish.report.blocks import Section
from translatish.report.corpora import corpus_section, funnel_section, split_section
from translatish.report.runs import grid_section, run_sections
from translatish.report.translations import translations_section
from translatish.training.folders import LEADERBOARD, RUN

with needing("report"):
    import jinja2


def sections(paths: Sequence[StrPath]) -> Iterator[Section]:
    for path in map(Path, paths):
        if (path / RUN).exists():
            yield from run_sections(path)
        elif (path / LEADERBOARD).exists():
            yield grid_section(path)
        elif (path / "train.tsv").exists():
            yield split_section(path)
        elif path.is_dir():
            raise InputError(path, "not a run, a finished grid or a split")
        elif path.suffix.lower() == ".json":
            try:
                yield funnel_section(path, json.loads("".join(read_text(path))))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise InputError(path, "not the figures of `ts-corpus clean --json`") from error
        else:
            yield corpus_section(path)


def evaluation(paths: Sequence[str], bleu: Bleu, model: StrPath | None = None) -> Section:
    """`paths` are an output, its reference and perhaps its source."""
    output, references, *sources = zip(*read_rows(paths), strict=True)
    known, name = store.translator(model) if model else None, Path(label(paths[0])).name
    source = sources[0] if sources else None
    return translations_section(name, {"": output}, references, source, bleu, known)


def page(parts: Sequence[Section], title: str = "Translatish report") -> str:
    loader = jinja2.PackageLoader("translatish.report", ".")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates.get_template("page.html").render(title=title, sections=parts) + "\n"
