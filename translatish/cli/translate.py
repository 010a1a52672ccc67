from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option
from translatish.models import catalogue


@click.command("ts-translate", cls=Command)
@options.files
@options.quality
@option(
    "--model",
    "MT_MODEL",
    default=catalogue.TRANSLATOR,
    metavar="NAME|DIR",
    help="A translation model's hub name or folder.",
)
@option(
    "--from source", metavar="CODE", help="For a model with several languages; en unless given."
)
@options.target
@options.glossary
@options.memory
@options.speaker
@options.digits
@flag("--unchecked", "Give the model whole lines, and print its answers as they are.")
@option("--beam", type=options.WIDTH, metavar="N", help="Search every sentence with this beam.")
@option("--nbest", type=options.WIDTH, default=1, metavar="N", help="Print N, tab-separated.")
@flag("--scores", "Put a confidence from 0 to 1, and a tab, before each translation.")
@option("--field", type=options.COUNT, metavar="N", help="Translate only this cell of plain lines.")
@flag("--plain", "Print the text alone.")
@flag("--keep", "Keep the English, and append the translation as one more field.")
@options.output
@options.threads
@options.device
def main(
    files: tuple[str, ...],
    nbest: int,
    scores: bool,
    field: int | None,
    plain: bool,
    keep: bool,
    output: str | None,
    **settings: Any,
) -> None:
    """Translate the English in FILES, or stdin, to Hindi.

    Plain and timed lines come out one for one. SRT and WebVTT keep their cue times, and their
    format unless -o names the other. With --plain, --keep, --nbest or --scores, they give lines.

    \b
    Examples:
      echo 'Good morning.' | ts-translate
      ts-translate talk.en.srt -o talk.hi.srt
      ts-translate --glossary terms.csv --speaker female talk.en.srt
      ts-translate --scores --keep < talk.txt | sort -t $'\\t' -k 2 | head
      ts-translate --model facebook/nllb-200-distilled-600M --to mr < talk.txt
    """
    from translatish.cli.output import emit
    from translatish.subtitles.formats import kind_of
    from translatish.translate import Translator
    from translatish.translate.documents import Layout, translate_files

    layout = Layout(nbest, scores, field, plain, keep)
    translator, kind = Translator(**settings), kind_of(output)
    emit(translate_files(translator, files, layout, kind=kind, on_error=report), output, files)
