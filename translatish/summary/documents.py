"""Summarising files: timed lines, subtitles or prose. Each recording or text is done alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, islice

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import STDIO, StrPath, label
from translatish.lines import Timed
from translatish.subtitles.sources import read_as_lines, timed_only
from translatish.summary.choosing import Length
from translatish.summary.summarizer import Summarizer, english_of, is_roman
from translatish.text import split_sentences

MOST_SENTENCES = 40_000  # about three days of speech
_LONGEST, _PIECE = 80, 40  # words; text with no full stops goes in pieces


def prose_sentences(lines: Iterable[str]) -> Iterator[str]:
    """A line goes on into the next if it is long and unfinished, or the next is in lower case."""
    words: list[str] = []
    last = ""
    for line in lines:
        wrapped = line.lstrip()[:1].islower() or (len(last) > 55 and last[-1] not in ".?!:")
        if not (line.strip() and wrapped):
            yield from _sentences(words)
            words = []
        words += line.split()
        last = line.rstrip()
    yield from _sentences(words)


def _sentences(words: list[str]) -> Iterator[str]:
    for sentence in split_sentences(words):
        size = _PIECE if len(sentence) > _LONGEST else _LONGEST
        yield from map(" ".join, batched(sentence, size, strict=False))


def summarize_files(
    summarizer: Summarizer,
    paths: Sequence[StrPath],
    length: Length,
    *,
    chapters: bool = False,
    plain: bool = False,
    on_error: OnError = fail,
) -> Iterator[str]:
    for path in paths or [STDIO]:
        with reporting(on_error):
            lines = [*islice(read_as_lines(path), 10 * MOST_SENTENCES + 1)]
            timed = any(map(Timed.parse, lines[:20]))
            for text in _texts(lines, label(path), timed):
                if chapters:
                    chosen = summarizer.chapters(text, length.sentences)
                else:
                    chosen = summarizer.summarize(text, length)
                yield from (str(line) if timed and not plain else line.text for line in chosen)


def _texts(lines: list[str], name: str, timed: bool) -> Iterator[list[Timed]]:
    texts: dict[str, list[Timed]] = {}
    prose = (Timed(name, 0, 0, sentence) for sentence in prose_sentences(lines))
    for line in timed_only(lines, name) if timed else prose:
        texts.setdefault(line.source, []).append(line)
    for text in texts.values():
        if len(text) > MOST_SENTENCES or len(lines) > 10 * MOST_SENTENCES:
            raise InputError(name, f"it has over {MOST_SENTENCES:,} sentences")
        if not is_roman(" ".join(map(english_of, text[:1000]))):
            raise InputError(name, "it is not English; summarise first, and then translate")
        yield sorted(text, key=lambda line: line.start)
