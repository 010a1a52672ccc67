import sys

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import option


@click.command("ts-extract", cls=Command)
@options.files
@options.track
@option("--start", type=options.TIME, help="Begin here: 90, 1:30 or 00:01:30.5.")
@option("--end", type=options.TIME, help="Stop here. Later times still count from the file's top.")
@option("--out-dir", type=options.FOLDER, metavar="DIR", help="Keep the WAV files here.")
@option("-o --output", type=options.PATH, metavar="FILE", help="Write one WAV; - streams it.")
@option(
    "--cache-mb",
    "CACHE_MB",
    type=options.COUNT,
    default=2000,
    metavar="N",
    help="The audio cache's cap; 115 MB hold an hour.",
)
@options.force
@options.null
def main(
    files: tuple[str, ...],
    track: int | None,
    start: float | None,
    end: float | None,
    out_dir: str | None,
    output: str | None,
    cache_mb: int,
    force: bool,
    null: bool,
) -> None:
    """Decode the sound of FILES to 16 kHz mono WAV, and print an audio line for each.

    With no FILES, stdin holds paths, one a line, or the media itself.

    \b
    Examples:
      ts-extract talk.mp4 | ts-asr
      ts-extract talk.mkv --track 2 --start 1:30 --end 5:00 -o part.wav
      ts-extract talk.mp4 -o - | ts-asr
    """
    options.exclusive(output=output, out_dir=out_dir)
    options.need_media(files)
    if end is not None and end <= (start or 0):
        raise click.UsageError("--end must come after --start")
    from translatish.cli.output import emit_lines
    from translatish.media import extract, read_clips
    from translatish.media.extract import save_wav, stream_wav

    clips = (
        clip._replace(start=start or 0.0, end=end)
        for clip in read_clips(files, track=track, null=null)
    )
    if output is None:
        done = extract(clips, out_dir, cache_mb=cache_mb, force=force, on_error=report)
        emit_lines(done, None)
    elif len(chosen := list(clips)) != 1:
        raise click.UsageError("-o takes one input; use --out-dir for several")
    elif output == "-":
        if sys.stdout.isatty():
            raise click.UsageError("WAV is not for a terminal; pipe it somewhere")
        stream_wav(chosen[0], sys.stdout.buffer)
    elif damage := save_wav(chosen[0], output):
        raise damage
