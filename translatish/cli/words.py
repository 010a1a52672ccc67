import sys

import click

from translatish.cli import options
from translatish.cli.command import Group, failed, report
from translatish.cli.options import flag, option

speaker = option("--speaker", metavar="NAME", help="Someone who has enrolled.")
source = option(
    "--input source",
    type=options.PATH,
    metavar="FILE",
    help="Listen to this instead of the microphone; - is stdin, as WAV or 16 kHz 16-bit mono.",
)


@click.group("ts-words", cls=Group)
def main() -> None:
    """Learn a few spoken words, in any language, and recognise them.

    \b
    Examples:
      ts-words enrol --speaker asha --takes 5 yes no stop
      ts-words recognize --speaker asha --live | ts-translate | ts-speak
      ts-words train --model digits takes.tsv
      ts-words animals
    """


@main.command()
@options.files
@option("--model", type=options.FOLDER, metavar="DIR", required=True, help="Write it here.")
@option(
    "--method",
    type=click.Choice(["gaussian", "vq"]),
    default="gaussian",
    help="vq is the classic codebook of LPC cepstra, and less accurate.",
)
@option("--step", type=click.IntRange(40, 320), default=240, help="Samples between vq's frames.")
@options.force
def train(files: tuple[str, ...], model: str, method: str, step: int, force: bool) -> None:
    """Learn from FILES, or stdin, whose lines are an audio path, a tab and its word.

    If a take is bad, an earlier model is replaced only with --force.
    """
    from translatish.errors import InputError
    from translatish.words import WordModel
    from translatish.words.model import holds_model
    from translatish.words.takes import listed

    trained = WordModel.train(listed(files, report), method, step)
    if failed() and holds_model(model) and not force:
        raise InputError(model, "left as it was; --force replaces it")
    trained.save(model)


@main.command()
@click.argument("words", nargs=-1, required=True)
@option("--speaker", metavar="NAME", required=True, help="Who is speaking.")
@option("--takes", type=click.IntRange(1, 100), default=5, help="Of each word.")
@source
def enrol(words: tuple[str, ...], speaker: str, takes: int, source: str | None) -> None:
    """Record WORDS, add them to the speaker's earlier takes, and print the model's folder."""
    from translatish.words.speakers import Enrolment
    from translatish.words.takes import live

    def tell(text: str) -> None:
        if not source or sys.stderr.isatty():
            click.echo(text, err=True)

    click.echo(Enrolment(speaker).record(words, takes, live(source), tell))


@main.command()
@options.files
@option("--model", type=options.FOLDER, metavar="DIR", help="What `train` wrote.")
@speaker
@flag("--live", "Listen to the microphone, and answer at each pause.")
@source
@flag("--guess", "Always name the nearest word.")
@options.null
@options.output
def recognize(
    files: tuple[str, ...],
    model: str | None,
    speaker: str | None,
    live: bool,
    source: str | None,
    guess: bool,
    null: bool,
    output: str | None,
) -> None:
    """Print the word in each of FILES, or in each path on stdin.

    Silence, noise and unknown words give an empty line.
    """
    options.exclusive(model=model, speaker=speaker)
    if not (model or speaker) or ((live or source) and files):
        raise click.UsageError("give --model or --speaker, and either files or --live")
    from translatish.cli.output import emit_lines
    from translatish.media.clips import read_clips
    from translatish.words import WordModel, speakers, takes

    known = WordModel.load(model) if model else speakers.Enrolment(speaker or "").model()
    if live or source:
        words = (known.recognize(take, guess=guess) for take in takes.live(source))
        return emit_lines(words, output, [source or ""])
    options.need_media(files)
    clips = read_clips(files, null=null)
    return emit_lines(
        takes.recognize_files(known, clips, guess=guess, on_error=report), output, files
    )


@main.command()
@option("--deck", type=options.PATH, metavar="FILE", help="Your own cards, instead of the animals.")
@speaker
@source
@options.voice
@flag("--mute", "Do not speak the Hindi.")
def animals(
    deck: str | None, speaker: str | None, source: str | None, voice: str, mute: bool
) -> None:
    """Say an animal's name in English, and see and hear it in Hindi. Ctrl-C ends the game."""
    from translatish.cli.output import emit_lines
    from translatish.words.decks import ANIMALS, read_deck
    from translatish.words.game import Game, announcer
    from translatish.words.takes import live

    game = Game(read_deck(deck or ANIMALS), speaker)
    emit_lines(game.play(live(source), None if mute else announcer(voice)), None)
