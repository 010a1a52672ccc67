"""Failures that a user can act on, each told in one line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class TranslatishError(Exception):
    """The work cannot go on: a model is missing, say."""


class InputError(TranslatishError):
    """One input is bad; the others can still be done."""

    def __init__(self, source: object, cause: object) -> None:
        if isinstance(cause, OSError) and cause.strerror:
            cause = cause.strerror.lower()
        super().__init__(f"{source}: {cause}")
        self.source, self.cause = str(source), str(cause)


type OnError = Callable[[InputError], None]


def fail(error: InputError) -> None:
    """The default `on_error` of every stage: stop at the first bad input."""
    raise error


@contextmanager
def reporting(on_error: OnError) -> Iterator[None]:
    """Hand a bad input's error to `on_error`, and carry on after the block."""
    try:
        yield
    except InputError as error:
        on_error(error)


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """A file that cannot be read or written fails one input, not the run."""
    try:
        yield
    except OSError as error:
        raise InputError(error.filename or source, error) from error


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """For imports of what only one of the package's extras installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f"install Translatish with its {extra} extra: pip install '.[{extra}]'"
        raise TranslatishError(f"this needs {error.name}; {remedy}") from error


def program(name: str, package: str = "") -> str:
    """The path of a program that must be installed."""
    from shutil import which

    if not (path := which(name)):
        raise TranslatishError(f"this needs the program {name}; install {package or name}")
    return path
