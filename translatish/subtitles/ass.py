"""Cues as an ASS script, which is what libass draws."""

import re
from collections.abc import Iterator

from translatish.lines import format_time
from translatish.subtitles.formats import Subtitles
from translatish.subtitles.markup import TAG, unescape

_HEAD = """[Script Info]
ScriptType: v4.00+
PlayResX: {width}
PlayResY: {height}
ScaledBorderAndShadow: yes

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, Outline, Alignment, MarginV
Style: Default,{font},{size},&H00FFFFFF,&H00000000,{outline},2,{margin}

[Events]
Format: Start, End, Style, Text
"""
_STYLE = re.compile(r"<(/?)([ibu])>|(\{\\an\d\})", re.IGNORECASE)
_AS_TEXT = str.maketrans({"\\": "\\\u2060", "{": "\\{", "}": "\\}", "\n": "\\N"})


def as_ass(subtitles: Subtitles, font: str, width: int, height: int) -> Iterator[str]:
    """For a picture of that size. Italics, bold, underlining and position are kept."""
    size = round(min(height / 12, width / 18))
    sizes = {"size": size, "outline": round(size / 18, 1), "margin": size // 2}
    yield _HEAD.format(font=font, width=width, height=height, **sizes)
    for cue in subtitles.cues:
        parts = TAG[subtitles.kind].split(cue.text)
        parts[::2] = [unescape(part, subtitles.kind).translate(_AS_TEXT) for part in parts[::2]]
        parts[1::2] = map(_style, parts[1::2])
        start, end = (format_time(time)[:-1] for time in cue[:2])
        yield f"Dialogue: {start},{end},Default,{''.join(parts)}\n"


def _style(tag: str) -> str:
    if not (found := _STYLE.fullmatch(tag)):
        return ""
    return found[3] or f"{{\\{found[2].lower()}{int(not found[1])}}}"
