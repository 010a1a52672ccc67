"""The options that several commands share."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from translatish.models import catalogue
from translatish.quality import DEFAULT_QUALITY, QUALITIES


def option(names: str, variable: str | None = None, **settings: Any) -> Callable[[Any], Any]:
    """`variable` lets TRANSLATISH_<variable> give the default."""
    envvar = variable and f"TRANSLATISH_{variable}"
    shown = "default" in settings
    return click.option(
        *names.split(), envvar=envvar, show_envvar=bool(envvar), show_default=shown, **settings
    )


def flag(names: str, text: str) -> Callable[[Any], Any]:
    return option(names, is_flag=True, help=text)


def exclusive(**given: object) -> None:
    names = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(names) > 1:
        raise click.UsageError(f"{names[0]} and {names[1]} cannot be used together")


def need_media(paths: Sequence[str]) -> None:
    """With a terminal for stdin, the command would seem to hang."""
    if not paths and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("name a media file, or pipe one in")


class _Time(click.ParamType[float]):
    name = "time"

    def convert(self, value: str, param: Any, ctx: Any) -> float:
        from translatish.lines import parse_time

        try:
            return parse_time(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


class _Shard(click.ParamType[tuple[int, int]]):
    name = "shard"

    def convert(self, value: str, param: Any, ctx: Any) -> tuple[int, int]:
        number, _, count = value.partition("/")
        if not (number.isdecimal() and count.isdecimal() and max(1, int(number)) <= int(count)):
            self.fail(f"{value!r} is not a share such as 2/8", param, ctx)
        return int(number), int(count)


TIME, SHARD = _Time(), _Shard()
PATH = click.Path(readable=False, allow_dash=True)  # a bad one is reported later, and the rest done
FOLDER = click.Path(file_okay=False, readable=False)
COUNT, WIDTH = click.IntRange(min=1), click.IntRange(1, 64)

files = click.argument("files", nargs=-1, type=PATH)
output = option(
    "-o --output", type=PATH, metavar="FILE", help="Write here, atomically, instead of to stdout."
)
force = flag("--force", "Replace files that are in the way.")
null = flag("-0 --null", "Paths on stdin end with NUL, as from find -print0.")
as_json = flag("--json as_json", "Print JSON, with figures unrounded.")
quiet = option("-q --quiet", "QUIET", is_flag=True, help="Show no progress.")
threads = option(
    "--threads",
    "THREADS",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Cores to use; by default, all that the process is allowed.",
)
device = option(
    "--device",
    "DEVICE",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where the models run.",
)
quality = option(
    "--quality",
    "QUALITY",
    type=click.Choice(list(QUALITIES)),
    default=DEFAULT_QUALITY,
    help="Trade speed against accuracy.",
)
track = option(
    "--track", type=COUNT, metavar="N", help="Audio track, from 1; by default the English one."
)
prompt = option("--prompt", "PROMPT", metavar="TEXT", help="Names and terms, spelt your way.")
glossary = option(
    "--glossary",
    "GLOSSARY",
    type=PATH,
    metavar="FILE",
    help="Terms and names, each with its Hindi or with nothing to keep it in English.",
)
memory = option(
    "--memory", "MEMORY", type=PATH, metavar="FILE", help="English lines, and your Hindi for them."
)
speaker = option(
    "--speaker",
    "SPEAKER",
    type=click.Choice(["female", "male"], case_sensitive=False),
    help="The gender of first-person verbs.",
)
digits = option(
    "--digits",
    "DIGITS",
    type=click.Choice(["ascii", "devanagari"], case_sensitive=False),
    default="ascii",
    help="How figures are written.",
)
mt_model = option(
    "--mt-model",
    "MT_MODEL",
    default=catalogue.TRANSLATOR,
    metavar="NAME|DIR",
    help="As ts-translate's --model.",
)
voice = option(
    "--voice",
    "VOICE",
    type=click.Choice(catalogue.VOICE_NAMES),
    default=catalogue.VOICE,
    help="hf is a woman, and hm a man; espeak is robotic, but quick and needs no download.",
)
target = option(
    "--to target", metavar="CODE", help="For a model with several languages; hi unless given."
)
hypotheses = option(
    "-i --input hypotheses",
    type=PATH,
    default="-",
    metavar="FILE",
    help="The output to score; - is stdin.",
)
tokenize = option(
    "--tokenize",
    type=click.Choice(["13a", "intl", "word", "char", "indic"]),
    default="13a",
    help="For BLEU; indic ignores how the danda is spaced and how nukta letters are encoded.",
)
source = option("--source", type=PATH, metavar="FILE", help="What was translated, for OOD scores.")
known_to = option("--model", metavar="DIR", help="The model whose unknown words count for OOD.")
