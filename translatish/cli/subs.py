import click

from translatish.cli import options
from translatish.cli.command import Command, failed, report
from translatish.cli.options import flag, option


@click.command("ts-subs", cls=Command)
@options.files
@option(
    "--format kind",
    type=click.Choice(["srt", "vtt"], case_sensitive=False),
    help="By default vtt if the output's name ends in .vtt, else srt.",
)
@flag("--bilingual", "Show the English under the Hindi; needs `ts-translate --keep`.")
@flag("--read", "Go the other way: print a timed line for each cue of a subtitle file.")
@flag("--sentences", "Like --read, but join the cues into whole sentences.")
@option(
    "--into",
    type=options.PATH,
    metavar="VIDEO",
    help="Add a Hindi track to a copy of VIDEO (talk.hi.mp4, or -o), without re-encoding.",
)
@option(
    "--burn",
    type=options.PATH,
    metavar="VIDEO",
    help="Like --into, but draw them into the picture; needs the program ffmpeg.",
)
@option("--out-dir", type=options.FOLDER, metavar="DIR", help="Write a file for each recording.")
@options.output
@options.force
def main(
    files: tuple[str, ...],
    kind: str | None,
    bilingual: bool,
    read: bool,
    sentences: bool,
    into: str | None,
    burn: str | None,
    out_dir: str | None,
    output: str | None,
    force: bool,
) -> None:
    """Lay the timed lines in FILES, or stdin, out as subtitles. SRT and WebVTT are converted.

    \b
    Examples:
      ts-asr talk.mp4 | ts-translate | ts-subs -o talk.hi.vtt
      ts-asr talk.mp4 | ts-translate --keep | ts-subs --bilingual
      ts-subs talk.hi.srt --into talk.mp4
      ts-subs talk.hi.srt --burn talk.mp4 -o shown.mp4
      ts-subs --read talk.en.srt
    """
    options.exclusive(read=read or sentences, into=into, burn=burn, out_dir=out_dir)
    options.exclusive(read=read or sentences, bilingual=bilingual)
    options.exclusive(output=output, out_dir=out_dir)
    from translatish.cli.output import emit, emit_lines, refuse_to_empty
    from translatish.subtitles import Subtitles, sources
    from translatish.subtitles.formats import kind_of

    if read or sentences:
        emit_lines(sources.timed_lines(files, whole=sentences, on_error=report), output, files)
        return
    kind = kind or kind_of(output) or "srt"
    found = sources.by_source(files, kind, bilingual=bilingual, on_error=report)
    if out_dir:
        sources.save_each(found, out_dir, force=force, on_error=report)
        return
    each = [subtitles for _, subtitles in found]
    if len(each) > 1:
        raise click.UsageError(f"the input holds {len(each)} recordings, so it needs --out-dir")
    if not each and failed():
        return
    subtitles = each[0] if each else Subtitles(kind, [])
    if into:
        from translatish.media.mux import add_subtitles

        add_subtitles(into, subtitles, output, force=force)
    elif burn:
        from translatish.media.burn import burn as burn_in

        burn_in(burn, subtitles, output, force=force)
    else:
        if not each and output and not force:
            refuse_to_empty(output)
        emit(subtitles.render(), output, files)
