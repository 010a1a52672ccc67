"""What every command does alike."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMANDS, ROOT, attempt, command, posix, read, refusal, run, started, write

from translatish import __version__

HEAVY = {"numpy", "av", "ctranslate2", "onnxruntime", "regex", "tqdm", "sacrebleu", "torch"}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_and_loads_nothing_heavy(name):
    status, output, imports = attempt(name, "--help", PYTHONPROFILEIMPORTTIME=1)
    assert status == 0
    assert b"Examples:" in output
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("name", COMMANDS)
def test_version_usage_and_launcher(name):
    assert run(name, "--version") == f"{name} {__version__}\n"
    assert "--help" in refusal(name, "--no-such-option", status=2)
    assert (ROOT / "bin" / name).exists()


@pytest.mark.parametrize(
    ("line", "offered"),
    [("ts-asr --qual", "--quality"), ("ts-models get sil", "silero-vad")],
)
def test_shell_completion(line, offered):
    name, *rest = line.split()
    variables = {f"_{name.upper().replace('-', '_')}_COMPLETE": "bash_complete"}
    assert run(name, COMP_WORDS=line, COMP_CWORD=len(rest), **variables).split() == [
        f"plain,{offered}"
    ]


def test_a_bad_variable_is_named():
    assert "TRANSLATISH_THREADS" in refusal("ts-translate", status=2, TRANSLATISH_THREADS="many")


def test_only_debug_shows_a_traceback():
    assert refusal("ts-subs", "gone.srt") == "ts-subs: gone.srt: no such file or directory\n"
    assert "Traceback" in attempt("ts-subs", "gone.srt", "--debug")[2]


@posix
def test_a_closed_pipe_ends_quietly():
    write("big.txt", "".join(f"There are {n} birds.\n" for n in range(50_000)))
    with started("ts-translate", "big.txt") as process:
        assert b"0" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (-signal.SIGPIPE, b"")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_the_earlier_output_whole(name):
    number, earlier = getattr(signal, name), write("out.txt", "earlier\n")
    os.mkfifo("in")

    def heed_interrupts():  # a background job inherits SIGINT ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with (
        started("ts-translate", "in", "-o", earlier, preexec_fn=heed_interrupts) as process,
        Path("in").open("wb", 0) as pipe,  # opens once the command is reading
    ):
        pipe.write(b"Good morning.\n")
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (-number, b"")
    assert read(earlier) == "earlier\n"
    assert name == "SIGKILL" or not list(Path().glob("*.part"))


@posix
def test_a_failed_write_leaves_the_earlier_output_whole():
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    source = write("in.tsv", "a\t00:00:01.000\t00:00:09.000\t" + "शब्द " * 40)
    earlier = write("out.srt", "earlier\n")
    with started("ts-subs", source, "-o", earlier, preexec_fn=fill_the_disk) as process:
        assert (process.wait(), process.stderr.read()) == (1, b"ts-subs: out.srt: file too large\n")
    assert read(earlier) == "earlier\n"
    assert sorted(Path().iterdir()) == [source, earlier]


@posix
def test_a_bare_environment_gives_the_same_bytes():
    text = "The café is open.\n"
    kept = ("HOME", "XDG_CACHE_HOME", "TRANSLATISH_CACHE")
    env = {name: os.environ[name] for name in kept if name in os.environ} | {"LC_ALL": "C"}
    bare = subprocess.check_output(command("ts-translate"), input=text.encode(), env=env, cwd="/")
    assert bare.decode() == run("ts-translate", stdin=text)


def test_an_input_is_never_overwritten():
    source = write("talk.txt", "Hello.\n")
    assert "is an input" in refusal("ts-translate", source, "-o", source, status=2)
    assert read(source) == "Hello.\n"


def test_the_main_job_needs_no_torch():
    code = "import sys, translatish.batch; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
