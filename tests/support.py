"""Running the installed commands, and the samples that the tests share."""

import os
import shutil
import subprocess
import sysconfig
import threading
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from subprocess import PIPE

import pytest

from translatish.lines import Timed
from translatish.subtitles import read_subtitles

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "corpora" / "samples"
LECTURE = SAMPLES / "lecture.mp4"
TRUTH = list(read_subtitles(SAMPLES / "lecture.vtt").cues)
COMMANDS = sorted(script.name for script in distribution("translatish").entry_points)
HUNG = 120  # seconds

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, names or terminals")


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


def command(name, *args):
    return [str(Path(sysconfig.get_path("scripts"), name)), *map(str, args)]


def attempt(name, *args, stdin=b"", **variables):
    """The status, stdout as bytes, and stderr as text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    env = os.environ | {key: str(value) for key, value in variables.items()}
    done = subprocess.run(
        command(name, *args), input=data, capture_output=True, env=env, timeout=HUNG
    )
    return done.returncode, done.stdout, done.stderr.decode()


def run(name, *args, **settings):
    """The output of a command that must succeed in silence."""
    status, output, errors = attempt(name, *args, **settings)
    assert (status, errors) == (0, "")
    return output.decode()


def refusal(name, *args, status=1, **settings):
    """The message of a command that must fail in one line."""
    found, _, errors = attempt(name, *args, **settings)
    assert (found, errors.count("\n")) == (status, 1), errors
    assert errors.startswith(f"{name}: ")
    assert "--debug shows" not in errors
    return errors


@contextmanager
def started(name, *args, **streams):
    """A running command, killed if it hangs or outlives the block."""
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0} | streams
    with subprocess.Popen(command(name, *args), **streams) as process:
        watchdog = threading.Timer(HUNG, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(name):
    return Path(name).read_bytes().decode()


def timed(output):
    lines = [Timed.parse(line) for line in output.splitlines()]
    assert all(lines), output
    return lines


def is_hindi(text):
    letters = [letter for letter in text if letter.isalpha()]
    return sum("\u0900" <= letter <= "\u097f" for letter in letters) > len(letters) / 2
