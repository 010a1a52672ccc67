"""Keeping text and markup apart in SRT and WebVTT cues."""

import html
import re

# SRT has no escapes, so an invisible word joiner stops text from being read as markup.
_JOINER = "\u2060"
_SRT_HAZARD = re.compile(r"<(?=\s*/?\s*[A-Za-z]|/?>)|\{(?=\\|[A-Za-z]:)|--(?=>)|\\(?=[Nnh])")
TAG = {
    "srt": re.compile(r"(</?(?:[ibus]|font)(?:\s[^<>]*)?>|\{\\[^{}]*\})", re.IGNORECASE),
    "vtt": re.compile(
        r"(</?(?:[ibucv]|lang|ruby|rt|font)(?:[\s.][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\})"
    ),
}
_SHARED_TAG = re.compile(r"</?[ibu]>")


def escape(text: str, kind: str) -> str:
    if kind == "vtt":
        return html.escape(text, quote=False).replace("{\\", "{" + _JOINER + "\\")
    return _SRT_HAZARD.sub(lambda hazard: hazard[0] + _JOINER, text)


def unescape(text: str, kind: str) -> str:
    return (html.unescape(text) if kind == "vtt" else text).replace(_JOINER, "")


def plain(marked: str, kind: str) -> str:
    """The text that a viewer sees."""
    return unescape(TAG[kind].sub("", marked), kind)


def convert(marked: str, kind: str, new_kind: str) -> str:
    """Italics, bold and underlining are all that the two formats share."""
    if kind == new_kind:
        return marked
    return "".join(
        (part if _SHARED_TAG.fullmatch(part) else "")
        if index % 2
        else escape(unescape(part, kind), new_kind)
        for index, part in enumerate(TAG[kind].split(marked))
    )
