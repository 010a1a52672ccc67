"""Taking a cue's text apart into turns of speech and their dress, and putting it back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from translatish.subtitles.breaks import Breaks
from translatish.subtitles.markup import TAG, escape, plain

_SPEAKER = re.compile(r"\s*(?:[-–—](?!\d)|>>)")
_NOISE = re.compile(r"[\[(]([^\[\]()]*)[\])]\s*")


@dataclass
class Turn:
    """One speaker's words within a cue, or one sound in brackets."""

    before: str  # markup, a dash, a bracket: kept as the file has them
    words: list[str]
    after: str
    new_line: bool  # starts a line of its own
    opens: bool  # cannot continue an earlier sentence
    closes: bool  # nor be continued
    styled: list[tuple[str, str, str]] = field(default_factory=list)  # tag, phrase, closing tag


def split_turns(text: str, kind: str) -> Iterator[Turn]:
    groups: list[str] = []
    for line in text.split("\n"):
        last = plain(groups[-1], kind).strip() if groups else ""
        seen = plain(line, kind).strip()
        apart = _NOISE.fullmatch(last.lstrip("-–— ")) or _NOISE.fullmatch(seen) or last[-1:] == "♪"
        if not groups or apart or _SPEAKER.match(seen) or line.startswith("<v"):
            groups.append(line)
        else:
            groups[-1] += f" {line}"
    for group in groups:
        yield from _turns(group, kind)


def _turns(text: str, kind: str) -> Iterator[Turn]:
    tag = TAG[kind].pattern
    text = re.sub(r"</([ibu])> <\1>", " ", text)  # styled line by line
    lead = re.match(rf"(?i)(?:{tag}|[\s♪♫]|[-–—](?!\d)|>>|&gt;&gt;)*", text)
    assert lead  # it may be empty
    before, body = lead[0], text[lead.end() :]
    if (noise := _NOISE.match(body)) and "<" not in noise[1]:
        rest = body[noise.end(1) :]
        words = plain(noise[1], kind).split()
        if not any(map(str.isalpha, plain(rest, kind))):
            yield Turn(before + body[0], words, rest, True, True, True)
            return
        yield Turn(before + body[0], words, rest[0], True, True, True)
        first, *others = _turns(rest[1:].lstrip(), kind)
        first.new_line, first.opens = False, True
        yield from (first, *others)
        return
    parts = TAG[kind].split(body)
    after = ""
    while len(parts) > 1 and not parts[-1].strip("♪♫ "):
        after = "".join(parts[-2:]) + after
        del parts[-2:]
    bare = parts[-1].rstrip("♪♫ ")
    parts[-1], after = bare, parts[-1][len(bare) :] + after
    turn = Turn(before, plain("".join(parts), kind).split(), after, True, False, "♪" in after)
    turn.opens = bool(plain(before, kind).strip())
    _pair_tags(turn, parts, kind)
    yield turn


def _pair_tags(turn: Turn, parts: list[str], kind: str) -> None:
    """Find the phrases styled inside a turn. Karaoke times mean nothing once words move."""
    opened: list[tuple[str, int]] = []
    for index in range(1, len(parts), 2):
        tag = parts[index]
        if tag.startswith("{"):
            turn.before += tag
        elif not tag.startswith("</"):
            opened += [] if tag[1].isdigit() else [(tag, index + 1)]
        else:
            opener, first = opened.pop() if opened else (_outer_opener(turn, tag, kind), 0)
            if opener and opener != "<c>":
                turn.styled.append((opener, plain("".join(parts[first:index]), kind), tag))
            elif not opener:
                turn.after = tag + turn.after
    for opener, first in reversed(opened):
        closer = re.sub(r"<(\w+).*", r"</\1>", opener)
        turn.after = turn.after.replace(closer, "", 1)
        if opener != "<c>":
            turn.styled.append((opener, plain("".join(parts[first:]), kind), closer))


def _outer_opener(turn: Turn, closer: str, kind: str) -> str:
    """Take the tag that `closer` ends away from the front of the turn."""
    openers: list[str] = TAG[kind].findall(turn.before)
    for opener in reversed(openers):
        if re.match(rf"(?i)<{closer[2:-1].strip()}\b", opener):
            turn.before = turn.before.replace(opener, "", 1)
            return opener
    return ""


def dress(turn: Turn, words: list[str], phrases: Sequence[str], kind: str) -> str:
    """The turn with new words. `phrases` translates `turn.styled`, to show where its tags go."""
    marked = [escape(word, kind) for word in words]
    for (opener, _, closer), phrase in zip(turn.styled, phrases, strict=True):
        if words:
            first, last = _closest(words, phrase)
            marked[first] = opener + marked[first]
            marked[last] += closer
    lines = (" ".join(marked[a:b]) for a, b in Breaks(words).wrap())
    return turn.before + "\n".join(lines) + turn.after


def _closest(words: list[str], phrase: str) -> tuple[int, int]:
    size = max(1, min(len(words), len(phrase.split())))
    first = max(
        range(len(words) - size + 1),
        key=lambda at: SequenceMatcher(None, " ".join(words[at : at + size]), phrase).ratio(),
    )
    return first, first + size - 1
