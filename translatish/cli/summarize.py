import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("ts-summarize", cls=Command)
@options.files
@option(
    "--sentences", type=options.COUNT, metavar="N", help="Keep N sentences, or make N chapters."
)
@option(
    "--ratio",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="R",
    help="Keep this share of the sentences.",
)
@option(
    "--words", type=options.COUNT, metavar="N", help="Keep sentences of at most N words in all."
)
@flag("--chapters", "Print a line that spans each topic, with its most telling sentence.")
@flag("--plain", "Print the text alone.")
@options.output
@options.threads
def main(
    files: tuple[str, ...],
    sentences: int | None,
    ratio: float | None,
    words: int | None,
    chapters: bool,
    plain: bool,
    output: str | None,
    threads: int | None,
) -> None:
    """Print the sentences that matter most in FILES, or stdin, in order and with their times.

    It reads English timed lines, subtitles or prose. An hour of speech gives about 17 sentences.

    \b
    Examples:
      ts-asr class.mkv | ts-summarize | ts-translate --plain
      ts-summarize article.txt --sentences 3
      ts-summarize talk.en.srt --chapters
    """
    options.exclusive(sentences=sentences, ratio=ratio, words=words)
    options.exclusive(chapters=chapters, ratio=ratio, words=words)
    from translatish.cli.output import emit_lines
    from translatish.summary import Length, Summarizer
    from translatish.summary.documents import summarize_files

    summarizer, length = Summarizer(threads=threads), Length(sentences, ratio, words)
    lines = summarize_files(
        summarizer, files, length, chapters=chapters, plain=plain, on_error=report
    )
    emit_lines(lines, output, files)
