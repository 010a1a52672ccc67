import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("ts-speak", cls=Command)
@options.files
@options.voice
@option("--rate", type=click.FloatRange(0.5, 2), metavar="X", help="Speak X times as fast.")
@flag("--timed", "Put each line at its own time, with silence between.")
@option(
    "--into",
    type=options.PATH,
    metavar="VIDEO",
    help="Dub a copy of VIDEO (talk.hi.mp4, or -o). Its picture and its own sound are kept.",
)
@options.track
@option("-o --output", type=options.PATH, metavar="FILE", help="Write WAV here; - is stdout.")
@options.force
@options.quiet
@options.threads
def main(
    files: tuple[str, ...],
    voice: str,
    rate: float | None,
    timed: bool,
    into: str | None,
    track: int | None,
    output: str | None,
    force: bool,
    quiet: bool,
    threads: int | None,
) -> None:
    """Speak the Hindi in FILES, or stdin, through the loudspeaker, into WAV, or over a video.

    It reads plain lines, timed lines, SRT and WebVTT, and needs the program espeak-ng.

    \b
    Examples:
      echo 'Good morning.' | ts-translate | ts-speak
      ts-speak lesson.txt --voice hm_omega -o lesson.wav
      ts-asr talk.mp4 | ts-translate | ts-speak --into talk.mp4
    """
    options.exclusive(rate=rate, timed=timed, into=into)
    from translatish.cli.output import emit_sound
    from translatish.media.clips import Clip
    from translatish.progress import Progress
    from translatish.voice import Speaker
    from translatish.voice.documents import read_texts, read_timed

    speaker = Speaker(voice, threads=threads)
    if into:
        lines = read_timed(files)
        with Progress(not quiet) as bar:
            (clip,) = bar.expect([Clip(into, track)], lambda clip: clip)
            speaker.dub(clip, lines, output, force=force, on_progress=bar.advance)
    elif timed:
        emit_sound(speaker.track(read_timed(files)), speaker.rate, output, files)
    else:
        emit_sound(speaker.speak(read_texts(files, report), rate or 1), speaker.rate, output, files)
