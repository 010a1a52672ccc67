"""What a project can be downloaded as."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, PackageLoader

from translatish.batch.transcripts import render
from translatish.lines import format_time
from translatish.media.burn import burn
from translatish.media.mux import add_subtitles
from translatish.media.playable import make_playable
from translatish.outputs import video_suffix
from translatish.subtitles import lay_out
from translatish.summary import Summarizer
from translatish.voice import Speaker
from translatish.web.project import Project

# By kind: how the file's name ends.
TEXTS = {"srt": "hi.srt", "vtt": "hi.vtt", "txt": "hi.txt", "english": "en.srt"}
TEXTS |= {"handout": "hi.html", "summary": "hi.summary.txt", "memory": "memory.tsv"}
VIDEOS = "subtitled", "burned", "dubbed", "playable"


def text_of(project: Project, kind: str) -> str:
    lines = project.timed()
    match kind:
        case "english":
            return render(project.timed(translated=False), "srt")
        case "summary":
            return render(Summarizer().summarize(lines), "summary.txt")
        case "memory":  # as timed lines, which need no quoting
            edited = (line for line in project.stored.lines if line.edited and line.english)
            return render([line.timed(project.stored.name) for line in edited], "tsv")
        case "handout":
            page = Environment(loader=PackageLoader(__name__, "."), autoescape=True)
            rows = [(format_time(line.start)[:-4], line.earlier[-1], line.text) for line in lines]
            return page.get_template("handout.html").render(name=project.stored.name, rows=rows)
    return render(lines, kind)


def video_path(project: Project, kind: str) -> Path:
    return (
        project.folder
        / f"{kind}{'.mp4' if kind == 'playable' else video_suffix(project.stored.media)}"
    )


def is_ready(project: Project, kind: str) -> bool:
    """Whether the video has been made since the last edit."""
    made = project.stored.exports.get(kind)
    return made is not None and (kind == "playable" or made == project.stored.revision)


def make_video(
    project: Project, kind: str, speaker: Callable[[], Speaker], advance: Callable[[float], None]
) -> None:
    with project.lock:
        lines, revision = project.timed(), project.stored.revision
    clip, target = project.clip, video_path(project, kind)
    if kind == "playable":
        make_playable(clip, target, advance)
    elif kind == "dubbed":
        speaker().dub(clip, lines, target, on_progress=advance)
    elif kind == "burned":
        burn(clip.path, lay_out(lines), target, on_progress=advance)
    else:
        add_subtitles(clip.path, lay_out(lines), target)
    with project.changing() as stored:
        stored.exports[kind] = revision
