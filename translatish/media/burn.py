"""Drawing subtitles into the picture, with the system's ffmpeg: PyAV's has no libass."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from translatish.errors import InputError, TranslatishError, program
from translatish.files import StrPath, replacing, write_text
from translatish.media.clips import as_clip
from translatish.media.container import open_container
from translatish.media.mux import CONTAINERS, copy_name, shown
from translatish.subtitles import Subtitles

_FONTS = "Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari", "Lohit Devanagari", "Mangal"
_H264 = "libx264", "-preset", "veryfast", "-crf", "20"
_VP9 = "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6", "-crf", "30", "-b:v", "0"


def burn(
    video: StrPath, subtitles: Subtitles, target: StrPath | None = None, *, force: bool = False
) -> Path:
    """A copy with the picture encoded again, and the sound as it was."""
    target, ffmpeg, font = copy_name(video, target, force), program("ffmpeg"), _font()
    subtitles, kind = shown(video, subtitles), CONTAINERS[target.suffix.lower()][0]
    with open_container(as_clip(video)) as source:  # which refuses a playlist
        layout = source.format.name.partition(",")[0]
        if not source.streams.video:
            raise InputError(video, "it has no picture")
    # The filter graph holds no name of the user's: the subtitles have a fixed one, in a new folder.
    graph = "pad=ceil(iw/2)*2:ceil(ih/2)*2,subtitles=cues.srt"
    graph += f":force_style='FontName={font},FontSize=22,Outline=1.5',format=yuv420p"
    with TemporaryDirectory() as folder, replacing(target) as draft:
        write_text(Path(folder, "cues.srt"), subtitles.converted("srt").render())
        command = [ffmpeg, "-nostdin", "-v", "error", "-y", "-protocol_whitelist", "file"]
        command += ["-f", layout, "-i", f"file:{Path(video).absolute()}", "-vf", graph]
        command += ["-map", "0:v:0", "-map", "0:a?", "-c:a", "copy"]
        command += ["-c:v", *(_VP9 if kind == "webm" else _H264)]
        command += ["-f", kind, f"file:{draft.absolute()}"]
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            raise InputError(video, f"ffmpeg failed: {done.stderr.strip().partition('\n')[0]}")
    return target


def _font() -> str:
    listing = [program("fc-list", "fontconfig"), "--format", "%{family[0]}\n", ":lang=hi"]
    names = subprocess.run(listing, capture_output=True, errors="replace").stdout.splitlines()
    usable = sorted(name for name in names if name.replace(" ", "").isalnum())
    if not usable:
        raise TranslatishError(f"no font has Devanagari; install {_FONTS[0]} (fonts-noto-core)")
    return next((name for name in _FONTS if name in usable), usable[0])
