"""Recipes: TOML files of settings, changed by overrides and multiplied by a grid."""

import tomllib
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from translatish.core.settings import Count, Schedule, Settings, Shape
from translatish.errors import InputError
from translatish.files import read_text

BUILT_IN = Path(__file__).with_name("recipes")
_FILES = "train", "dev", "test", "back_translate"
_MOST_RUNS = 1000

Files = str | tuple[str, str]  # a table of pairs, or two aligned files
Language = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z][\w-]{1,15}$")]


class Data(Settings, frozen=True):
    train: Files
    dev: Files | None = None
    test: Files | None = None
    back_translate: str | None = None
    max_pieces: Annotated[int, msgspec.Meta(ge=1, le=254)] = 200


class Side(Settings, frozen=True):
    language: Language | None = None
    kind: Literal["word", "character", "sentencepiece"] = "sentencepiece"
    size: Annotated[int, msgspec.Meta(ge=5)] | None = None
    min_frequency: Count = 2
    lowercase: bool = False
    strip_punctuation: bool = False


class Decoding(Settings, frozen=True):
    beam: Annotated[int, msgspec.Meta(ge=1, le=64)] = 4
    length_penalty: Annotated[float, msgspec.Meta(ge=0, le=4)] = 1.0
    tokenize: Literal["13a", "intl", "word", "char", "indic"] = "13a"


class Recipe(Settings, frozen=True):
    data: Data
    source: Side = Side()
    target: Side = Side()
    model: Shape = Shape()
    train: Schedule = Schedule()
    search: Decoding = Decoding()
    int8: bool = False

    def __post_init__(self) -> None:
        if self.model.architecture == "hub" or self.model.tied:
            raise ValueError("a hub or tied model can only be fine-tuned, with --from")


def read_recipes(name: str, overrides: Sequence[str] = ()) -> dict[str, Recipe]:
    """A file or a built-in recipe. It gives one recipe under "", or a grid's by their names.

    An override is KEY=VALUE. It holds for every run of a grid.
    """
    try:
        table = _table(name)
        fixed = dict(map(_override, overrides))
        grid = table.pop("grid", {})
        if not isinstance(grid, dict | list):
            raise ValueError("grid must be a table, or several")
        variants = [v for part in (grid if isinstance(grid, list) else [grid]) for v in _each(part)]
        names = [variant.pop("name", f"{n:02}") for n, variant in enumerate(variants, 1)]
        labels = msgspec.convert(names, list[Annotated[str, msgspec.Meta(pattern=r"^\w[\w-]*$")]])
        if len({label.casefold() for label in labels}) < len(labels):
            raise ValueError("two runs of the grid have one name")
        return {
            label if grid else "": _recipe(table | _placed(variant, _path(name)) | fixed)
            for label, variant in zip(labels, variants, strict=True)
        }
    except ValueError as error:
        cause = str(error).replace("Object contains unknown field", "there is no key")
        cause = cause.replace("Object missing required field `data`", "data.train is not set")
        raise InputError(name, cause.replace("- at `$.", "in `")) from error


def flattened(table: Any, prefix: str = "") -> dict[str, Any]:
    """With dotted keys."""
    if not isinstance(table, dict):
        return {prefix[:-1]: table}
    return {k: v for key in table for k, v in flattened(table[key], f"{prefix}{key}.").items()}


def _override(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"an override is KEY=VALUE, not {text}")
    try:
        parsed = tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        parsed = value  # a string needs no quotes
    return key, parsed


def _each(part: Any) -> Iterator[dict[str, Any]]:
    """A list stands for each of its values in turn."""
    choices = {k: v if isinstance(v, list) else [v] for k, v in flattened(part).items()}
    for number, values in enumerate(product(*choices.values())):
        if number == _MOST_RUNS:
            raise ValueError(f"the grid has over {_MOST_RUNS:,} runs")
        yield dict(zip(choices, values, strict=True))
    if not all(choices.values()):
        raise ValueError("a list in the grid is empty")


def _path(name: str, home: Path = Path()) -> Path:
    built_in = BUILT_IN / f"{name}.toml"
    return built_in if name.isalpha() and built_in.exists() else home / name


def _table(name: str) -> dict[str, Any]:
    """With dotted keys, over those of its `base`; a base's own grid and base do not count."""

    def read(path: Path) -> tuple[dict[str, Any], Any, Any]:
        table = tomllib.loads("".join(read_text(path)))
        base, grid = table.pop("base", None), table.pop("grid", {})
        return _placed(flattened(table), path), base, grid

    table, base, grid = read(path := _path(name))
    return (read(_path(str(base), path.parent))[0] if base else {}) | table | {"grid": grid}


def _placed(table: dict[str, Any], recipe: Path) -> dict[str, Any]:
    """A file that a recipe names is found from the recipe's folder."""
    for key in {f"data.{name}" for name in _FILES} & set(table):
        files, home = msgspec.convert(table[key], Files), recipe.parent
        table[key] = str(home / files) if isinstance(files, str) else [str(home / f) for f in files]
    return table


def _recipe(table: dict[str, Any]) -> Recipe:
    nested: dict[str, Any] = {}
    for key, value in table.items():
        section, dot, rest = key.partition(".")
        if dot and isinstance(nested.setdefault(section, {}), dict):
            nested[section][rest] = value
        else:
            nested[key] = value
    return msgspec.convert(nested, Recipe)
