from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("ts-translit", cls=Command)
@options.files
@option(
    "--to target",
    type=click.Choice(["hi", "roman", "ja"], case_sensitive=False),
    default="hi",
    help="Devanagari from Roman letters, the reverse, or Japanese from romaji.",
)
@option(
    "--scheme",
    type=click.Choice(["iast", "iso", "itrans"], case_sensitive=False),
    help="Read or write the Roman letters of this scheme, exactly.",
)
@option("--model", type=options.FOLDER, metavar="DIR", help="A model that you rebuilt.")
@option("--nbest", type=options.WIDTH, default=1, metavar="N", help="Print N, tab-separated.")
@option("--field", type=options.COUNT, metavar="N", help="Convert only this cell of plain lines.")
@flag("--plain", "Print the text alone.")
@flag("--keep", "Keep the original, and append the result as one more field.")
@options.output
@options.threads
def main(
    files: tuple[str, ...],
    target: str,
    scheme: str | None,
    model: str | None,
    output: str | None,
    threads: int | None,
    **layout: Any,
) -> None:
    """Write the words in FILES, or stdin, in another script, by their sound.

    Punctuation, numbers and addresses pass through. SRT and WebVTT keep their cues.

    \b
    Examples:
      echo 'namaste duniya, aap kaise hain?' | ts-translit
      ts-translate talk.txt | ts-translit --to roman
      echo 'कृष्ण' | ts-translit --to roman --scheme iast
      echo 'kyouhaiitenkidesune。' | ts-translit --to ja --nbest 3
    """
    options.exclusive(scheme=scheme, model=model)
    if scheme and target == "ja":
        raise click.UsageError("--scheme is for Hindi")
    from translatish.cli.output import emit
    from translatish.subtitles.formats import kind_of
    from translatish.translit import Transliterator
    from translatish.translit.documents import transliterate_files

    converter = Transliterator(target, scheme=scheme, model=model, threads=threads)
    text = transliterate_files(converter, files, kind=kind_of(output), on_error=report, **layout)
    emit(text, output, files)
