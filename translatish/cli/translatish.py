from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("translatish", cls=Command)
@options.files
@option(
    "--out-dir",
    "OUT_DIR",
    type=options.FOLDER,
    metavar="DIR",
    help="Write here, mirroring each folder, instead of beside the media.",
)
@option(
    "--root",
    type=options.FOLDER,
    metavar="DIR",
    help="Mirror each input's path from here; for paths on stdin, from the working folder.",
)
@options.null
@option(
    "--format formats",
    "FORMAT",
    type=click.Choice(["srt", "vtt", "txt", "tsv", "json"], case_sensitive=False),
    multiple=True,
    default=["srt"],
    help="Give it again for more than one.",
)
@flag("--english", "Keep the transcript too, as talk.en.srt.")
@flag("--summary", "Write the main points too, as talk.hi.summary.txt.")
@flag("--dub", "Make a copy that speaks Hindi too, as talk.hi.mp4; needs the program espeak-ng.")
@options.voice
@flag("--from-subtitles", "Where a file has English subtitles, translate those, not its speech.")
@options.quality
@option("--asr-model", "ASR_MODEL", metavar="NAME|DIR", help="As ts-asr's --model.")
@options.mt_model
@options.target
@options.glossary
@options.memory
@options.speaker
@options.digits
@options.prompt
@options.track
@flag("--force", "Do every file again, and replace even subtitles that someone has edited.")
@flag("--dry-run", "Print the files that would be done, and write nothing.")
@option(
    "--log", "LOG", type=options.PATH, metavar="FILE", help="Append a line of JSON for each file."
)
@option("--shard", type=options.SHARD, metavar="I/N", help="Do only share I of N, from 1.")
@option("-q --quiet", "QUIET", is_flag=True, help="Print nothing but errors.")
@options.threads
@options.device
def main(
    files: tuple[str, ...],
    track: int | None,
    null: bool,
    dry_run: bool,
    quiet: bool,
    **settings: Any,
) -> None:
    """Make Hindi subtitles for the English speech in FILES, and print each new file's name.

    A folder stands for all the audio and video in it. With no FILES, stdin holds paths, one a line.
    What is already done is skipped.

    \b
    Examples:
      translatish talk.mp4                 # writes talk.hi.srt
      translatish talk.mp4 --format vtt --format txt --english
      translatish talk.mp4 --dub --summary
      translatish lectures --out-dir hindi --quiet --log hindi.jsonl
    """
    options.need_media(files)
    from translatish.batch import Batch
    from translatish.cli.output import emit_lines
    from translatish.lines import quote_name
    from translatish.media.clips import read_clips

    root = settings.pop("root") or ("." if files in ((), ("-",)) else None)
    batch, clips = Batch(root=root, **settings), read_clips(files, track=track, null=null)
    if dry_run:
        return emit_lines(map(quote_name, batch.due(clips, on_error=report)), None)
    written = batch.run(clips, progress=not quiet, on_error=report)
    return emit_lines((quote_name(str(path)) for path in written if not quiet), None)
