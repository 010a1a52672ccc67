"""Translation memories, read a unit at a time."""

from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from translatish.errors import InputError
from translatish.files import StrPath, label, read_chunks

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_DEEPEST = 100
_CODES = {"bpt", "ept", "it", "ph", "ut"}  # these hold the original document's markup


def read_tmx(path: StrPath, languages: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """With no `languages`: the header's source language, and the one other that the file has."""
    wanted, body = [*map(_primary, languages)], Element("body")
    order, found = dict.fromkeys(wanted), False
    for event, element in _events(path):
        if event == "start":
            if _tag(element) == "header" and (first := element.get("srclang", "*"))[:1].isalpha():
                order = order or {_primary(first): None}
            body = element if _tag(element) == "body" else body
        elif _tag(element) == "tu":
            texts = {
                _primary(unit.get(_LANGUAGE) or unit.get("lang", "")): _text(segment)
                for unit in element.iterfind("{*}tuv")
                for segment in unit.iterfind("{*}seg")
            }
            body.clear()
            if not wanted and len(order := order | dict.fromkeys(texts)) > 2:
                raise InputError(label(path), f"it has {', '.join(order)}; pick two with --columns")
            source, target, *_ = (*(texts.get(language, "") for language in order), "", "")
            found |= bool(source and target)
            yield source, target
    if not found:
        raise InputError(label(path), f"no unit has {' and '.join(wanted) or 'two languages'}")


def _events(path: StrPath) -> Iterator[Any]:
    parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
    depth = 0
    try:
        for chunk in read_chunks(path):
            parser.feed(chunk)
            for event in parser.read_events():
                if (depth := depth + (1 if event[0] == "start" else -1)) > _DEEPEST:
                    raise ParseError("its elements nest too deeply")
                yield event
        parser.close()
        yield from parser.read_events()
    except (ParseError, LookupError, ValueError) as error:  # the last two are about its encoding
        raise InputError(label(path), f"not TMX: {error}") from error


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _primary(language: str) -> str:
    return language.lower().replace("_", "-").partition("-")[0]


def _text(element: Element) -> str:
    inside = (("" if _tag(e) in _CODES else _text(e)) + (e.tail or "") for e in element)
    return (element.text or "") + "".join(inside)
