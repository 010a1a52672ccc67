"""How every command ends: one line for each error, the right status, and quiet signals."""

import errno
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click

from translatish import __version__
from translatish.drafts import discard_drafts
from translatish.errors import InputError, TranslatishError

_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Run:
    name = ""
    status = 0
    debug = False


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings.update(help_option_names=["-h", "--help"], max_content_width=100)
        click.option(
            "--debug",
            is_flag=True,
            envvar="TRANSLATISH_DEBUG",
            expose_value=False,
            callback=_note_debug,
            help="Show a traceback with each error.",
        )(self)
        click.version_option(__version__, message="%(prog)s %(version)s")(self)

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        _Run.name = self.name or ""
        # NumPy's own threads would only fight the models' workers for the cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        for number in (signal.SIGINT, signal.SIGTERM):
            if os.name == "posix" and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, _stop)
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
        try:
            self.main(prog_name=self.name, standalone_mode=False)
        except click.UsageError as error:
            _tell(f"{' '.join(error.format_message().split()).rstrip('.')}; see --help")
            _Run.status = 2
        except click.Abort, KeyboardInterrupt:
            _die_of("SIGINT")
        except Exception as error:
            report(error)
        _leave(_Run.status)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except OSError as error:  # click would turn a closed pipe into status 1
            if error.errno in _PIPE_CLOSED and not error.filename:
                _die_of("SIGPIPE")
            raise
        except KeyboardInterrupt:  # and print a blank line for this
            _die_of("SIGINT")


class Group(Command, click.Group):
    command_class = Command


def report(error: Exception) -> None:
    """The commands' `on_error`: say it in one line, and end with status 1."""
    _Run.status = 1
    if _Run.debug:
        import traceback

        traceback.print_exception(error)
    if isinstance(error, OSError):
        error = InputError(error.filename or "output", error)
    expected = isinstance(error, TranslatishError)
    _tell(str(error) if expected else f"{error!r}; --debug shows where this happened")


def failed() -> bool:
    return _Run.status != 0


def _note_debug(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    _Run.debug |= value


def _stop(number: int, _: object) -> NoReturn:
    """Raises nothing: inside a read for FFmpeg, an exception would be printed and dropped."""
    discard_drafts()
    _die_of(signal.Signals(number).name)


def _tell(message: str) -> None:
    line = "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in message)
    clear = "\r\x1b[K" if sys.stderr.isatty() else ""  # a progress bar may be there
    click.echo(f"{clear}{_Run.name}: {line}", err=True)


def _die_of(name: str) -> NoReturn:
    """The shell then sees the signal, and a script's loop stops on Ctrl-C."""
    if os.name == "posix":
        signal.signal(number := getattr(signal, name), signal.SIG_DFL)
        signal.raise_signal(number)
    _leave(128 + {"SIGINT": 2, "SIGPIPE": 13, "SIGTERM": 15}[name])


def _leave(status: int) -> NoReturn:
    """Skip the interpreter's clean-up, which is slow and would wait for busy model threads."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
