from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("ts-asr", cls=Command)
@options.files
@options.quality
@option(
    "--model",
    "ASR_MODEL",
    metavar="NAME|DIR",
    help="A hub name such as openai/whisper-small.en, or a folder; by default --quality's.",
)
@option(
    "--engine",
    "ENGINE",
    type=click.Choice(["whisper", "vosk"]),
    default="whisper",
    help="vosk answers live, in little memory, without punctuation.",
)
@options.prompt
@options.glossary
@option("--words", metavar="A,B,...", help="Hear nothing but these, one to each utterance.")
@options.track
@options.null
@option(
    "--raw",
    type=click.IntRange(4000, 384_000),
    metavar="RATE",
    help="The input is headerless 16-bit mono. For vosk, headerless stdin is taken as 16000.",
)
@flag("--plain", "Print the text alone.")
@options.output
@options.quiet
@options.threads
@options.device
def main(
    files: tuple[str, ...],
    engine: str,
    words: str | None,
    track: int | None,
    null: bool,
    raw: int | None,
    plain: bool,
    output: str | None,
    quiet: bool,
    **settings: Any,
) -> None:
    """Print the English speech in FILES as timed sentences.

    With no FILES, stdin holds audio lines, media paths, or the media itself.

    \b
    Examples:
      ts-asr talk.mp4 --prompt 'Ramanujan, Kumbakonam'
      ts-extract *.mp4 | ts-asr | ts-translate
      arecord -q -f S16_LE -r 16000 | ts-asr --engine vosk
    """
    options.need_media(files)
    source = click.get_current_context().get_parameter_source
    for name in "prompt", "glossary", "words":  # a variable may be set for the other commands
        if engine == "vosk" and source(name) is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name} needs --engine whisper")
    options.exclusive(words=words, prompt=settings["prompt"])
    from translatish.cli.output import emit_lines
    from translatish.media import read_clips
    from translatish.progress import Progress
    from translatish.speech import Chooser, LiveRecogniser, Recogniser

    live = engine == "vosk"
    recogniser = (
        LiveRecogniser(settings["model"])
        if live
        else Chooser(words.split(","), settings["model"])
        if words
        else Recogniser(**settings)
    )
    clips = read_clips(
        files, track=track, null=null, raw_rate=raw, bare_rate=16_000 if live else None
    )
    with Progress(not quiet) as progress:
        lines = recogniser.transcribe(
            progress.expect(clips, lambda clip: clip), on_error=report, on_progress=progress.advance
        )
        emit_lines((line.text if plain else line for line in progress.past(lines)), output, files)
