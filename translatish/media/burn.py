"""Drawing subtitles into the picture, with the system's ffmpeg: PyAV's has no libass."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from translatish.errors import InputError, TranslatishError, program
from translatish.files import StrPath, replacing, write_text
from translatish.media.clips import as_clip
from translatish.media.container import open_container
from translatish.media.mux import CONTAINERS, copy_name, shown
from translatish.subtitles import Subtitles
from translatish.subtitles.ass import as_ass

_FONTS = "Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari", "Lohit Devanagari", "Mangal"
# No name of the user's is in it. Only the ass filter can be told to shape conjuncts.
_GRAPH = "pad=ceil(iw/2)*2:ceil(ih/2)*2,ass=cues.ass:shaping=complex,format=yuv420p"
_H264 = "libx264", "-preset", "veryfast", "-crf", "20"
_VP9 = "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6", "-crf", "30", "-b:v", "0"


def burn(
    video: StrPath,
    subtitles: Subtitles,
    target: StrPath | None = None,
    *,
    force: bool = False,
    on_progress: Callable[[float], None] = lambda seconds: None,
) -> Path:
    """A copy with the picture encoded again, and the sound as it was."""
    target, ffmpeg, font = copy_name(video, target, force), program("ffmpeg"), _font()
    subtitles, kind = shown(video, subtitles), CONTAINERS[target.suffix.lower()][0]
    with open_container(as_clip(video)) as source:  # which refuses a playlist
        layout = source.format.name.partition(",")[0]
        if not source.streams.video:
            raise InputError(video, "it has no picture")
        picture = source.streams.video[0]
        script = as_ass(subtitles, font, picture.width, picture.height)
    with TemporaryDirectory() as folder, replacing(target) as draft:
        write_text(Path(folder, "cues.ass"), script)
        command = [ffmpeg, "-nostdin", "-v", "error", "-y", "-protocol_whitelist", "file"]
        command += ["-f", layout, "-i", f"file:{Path(video).absolute()}", "-vf", _GRAPH]
        command += ["-map", "0:v:0", "-map", "0:a?", "-c:a", "copy"]
        command += ["-c:v", *(_VP9 if kind == "webm" else _H264)]
        command += ["-progress", "pipe:1", "-f", kind, f"file:{draft.absolute()}"]
        if complaint := _run(command, Path(folder), on_progress):
            raise InputError(video, f"ffmpeg failed: {complaint}")
    return target


def _run(command: list[str], folder: Path, on_progress: Callable[[float], None]) -> str:
    """Its first complaint, if it fails."""
    with (
        (folder / "errors").open("w+", errors="replace") as errors,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        done = 0.0
        try:
            for line in process.stdout or ():
                if found := re.match(rb"out_time_us=(\d+)", line):
                    on_progress(int(found[1]) / 1e6 - done)
                    done = int(found[1]) / 1e6
        except BaseException:
            process.kill()
            raise
        if not process.wait():
            return ""
        errors.seek(0)
        return errors.readline().strip() or "it was stopped"


def _font() -> str:
    listing = [program("fc-list", "fontconfig"), "--format", "%{family[0]}\n", ":lang=hi"]
    names = subprocess.run(listing, capture_output=True, errors="replace").stdout.splitlines()
    usable = sorted(name for name in names if name.replace(" ", "").isalnum())
    if not usable:
        raise TranslatishError(f"no font has Devanagari; install {_FONTS[0]} (fonts-noto-core)")
    return next((name for name in _FONTS if name in usable), usable[0])
