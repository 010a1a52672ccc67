"""`translatish` with nobody watching: logs, locks, kills, shards and broken decoders."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from recordings import decoded, short_video, silence, wav
from support import (
    LECTURE,
    SAMPLES,
    attempt,
    command,
    is_hindi,
    posix,
    read,
    refusal,
    run,
    started,
    write,
)

from translatish.batch import Batch
from translatish.errors import InputError
from translatish.media import Clip, apart
from translatish.subtitles import read_subtitles

linux = pytest.mark.skipif(sys.platform != "linux", reason="finds a child process in /proc")
SRT = "1\n00:00:00,200 --> 00:00:03,100\nThis is <i>my</i> house.\n\n"


def aged(*paths):
    """Files that were not written just now need no watching."""
    for path in paths:
        os.utime(path, (1e9, 1e9))
    return paths[0]


def archive(count):
    paths = [Path(f"in/{n % 2}/{n}.wav") for n in range(count)]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        aged(wav(path, silence(1)))
    return sorted(map(str, paths))


def log(name="log"):
    return [json.loads(line) for line in read(name).splitlines()]


def statuses(name="log"):
    return {Path(entry["source"]).name: entry["status"] for entry in log(name)}


def test_the_log_has_a_line_for_each_file_and_a_dry_run_writes_nothing():
    aged(short_video("in/good.mp4"), write("in/bad.mp4", "words"))
    given = "translatish", "in", "--out-dir", "out", "--log", "log"
    assert run(*given, "--dry-run").split() == [str(Path("in", n)) for n in ("bad.mp4", "good.mp4")]
    assert [*Path().iterdir()] == [Path("in")]
    for _ in range(2):
        assert "bad.mp4: not audio or video" in refusal(*given)
    bad, good, *again = log()
    assert (bad["status"], bad["cause"]) == ("failed", "not audio or video")
    assert (good["status"], good["outputs"]) == ("done", [str(Path("out/good.hi.srt"))])
    assert good["seconds"] > 0 and good["duration"] == pytest.approx(3.3, abs=0.3)
    assert sorted(entry["status"] for entry in again) == ["failed", "skipped"]
    assert run(*given, "--dry-run").split() == [str(Path("in/bad.mp4"))]


def test_a_run_with_nothing_to_do_needs_no_model(request):
    archive(2)
    run("translatish", "in")
    cache = request.getfixturevalue("empty_cache")
    _, output, imports = attempt("translatish", "in", PYTHONPROFILEIMPORTTIME=1)
    assert not output and not cache.exists()
    assert "ctranslate2" not in imports and "onnxruntime" not in imports


def test_a_growing_file_is_left_unless_it_is_named():
    Path("in").mkdir()
    path = wav("in/live.wav", silence(1))
    with started("translatish", "in", "--log", "log") as process:
        while process.poll() is None:
            with path.open("ab") as file:
                file.write(bytes(320))
            time.sleep(0.1)
    assert (process.returncode, statuses()) == (0, {"live.wav": "growing"})
    assert not Path("in/live.hi.srt").exists()
    assert run("translatish", wav(path, silence(1))).strip() == str(Path("in/live.hi.srt"))


@posix
def test_nul_ends_paths_and_a_named_pipe_in_a_folder_is_not_waited_for():
    Path("in/x").mkdir(parents=True)
    odd = aged(wav("in/x/two\nlines.wav", silence(1)))
    run("translatish", "-0", "--root", "in", "--out-dir", "out", stdin=f"{odd}\0")
    assert Path("out/x/two\nlines.hi.srt").exists()
    os.mkfifo("in/pipe.mp4")
    assert "pipe.mp4: not an ordinary file" in refusal("translatish", "in", "--out-dir", "out")


def test_shards_cover_every_file_once():
    names = archive(40)
    for numbers in (1, 2, 3), (0, 1, 2):
        shares = [[*Batch(shard=(number, 3)).due(["in"])] for number in numbers]
        assert sorted(name for share in shares for name in share) == names and all(shares)
    assert run("translatish", "in", "--shard", "2/3").count("\n") == len(shares[2])
    assert "2/8" in refusal("translatish", "in", "--shard", "4/3", status=2)


def test_overlapping_runs_do_each_file_once():
    names, given = archive(60), ("translatish", "in", "--log", "log", "--threads", 1)
    with started(*given) as first, started(*given) as second:
        assert [process.communicate()[1] for process in (first, second)] == [b"", b""]
    assert sorted(entry["source"] for entry in log() if entry["status"] == "done") == names


@pytest.mark.skipif(not shutil.which("parallel"), reason="needs GNU parallel")
def test_gnu_parallel_shares_the_work_and_resumes():
    short_video("in/a.mp4", 0), short_video("in/a.mkv", 1)
    job = command("translatish", "--root", "in", "--out-dir", "out", "--format", "tsv", "-q")
    pool = [
        "parallel",
        "-j",
        "2",
        "--joblog",
        "jobs",
        "--resume",
        *job,
        ":::",
        "in/a.mp4",
        "in/a.mkv",
    ]
    for _ in range(2):
        subprocess.run(
            pool, check=True, stdin=subprocess.DEVNULL, env=os.environ | {"HOME": str(Path.home())}
        )
    assert len(read("jobs").splitlines()) == 3
    assert {read(path).split("\t")[0] for path in Path("out").glob("*.tsv")} == {
        "in/a.mp4",
        "in/a.mkv",
    }


@posix
def test_a_killed_run_resumes_and_ends_as_a_clean_one_does():
    talk = wav("talk.wav", *[decoded(), silence(4)] * 4)
    given = "translatish", talk, "--format", "tsv", "--threads", 1
    with started(*given) as process:
        while not any(read(path).count("\n") for path in Path().glob(".translatish/work/*.heard")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGSTOP)
        run(*given, "--log", "log")
        assert statuses() == {"talk.wav": "busy"}
    assert not Path("talk.hi.tsv").exists()
    (journal,) = Path().glob(".translatish/work/*.heard")
    assert journal.stat().st_mode & 0o077 == 0
    write(journal, read(journal).replace('"science"', '"history"') + '\n[9, [["torn')
    run(*given)
    english = [line.split("\t")[3] for line in read("talk.hi.tsv").splitlines()]
    assert "history class" in english[0]  # so it was not heard again
    assert sum("sky is blue" in line for line in english) == 4 and not journal.exists()


def decoder_of(process):
    """Once it runs its own program: a child stopped before that would hold up its parent."""
    while True:
        with suppress(OSError):  # a thread or a child has just ended
            for threads in Path(f"/proc/{process.pid}/task").glob("*/children"):
                for child in threads.read_text().split():
                    if apart.__name__ in read(f"/proc/{child}/cmdline"):
                        return int(child)
        assert process.poll() is None
        time.sleep(0.005)


@linux
@pytest.mark.parametrize(("blow", "cause"), [("SIGSEGV", "crashed"), ("SIGSTOP", "hung")])
def test_a_file_that_crashes_or_hangs_the_decoder_fails_alone(blow, cause, monkeypatch):
    monkeypatch.setenv("TRANSLATISH_STALL", "5")
    with started(
        "translatish", wav("bad.wav", silence(600)), wav("good.wav", silence(1))
    ) as process:
        os.kill(decoder_of(process), getattr(signal, blow))
        output, errors = process.communicate()
    assert (process.returncode, output) == (1, b"good.hi.srt\n")
    assert errors.decode().startswith(f"translatish: bad.wav: the decoder {cause} on it")


def test_damaged_media_gives_sound_or_a_plain_error():
    dice = np.random.default_rng(0)
    for sample in LECTURE, SAMPLES / "hindi.opus", short_video("a.mkv"), wav("a.wav", silence(1)):
        for _ in range(12):
            data = np.frombuffer(sample.read_bytes(), np.uint8).copy()
            places = dice.integers(0, dice.choice([200, len(data)]), 8) * dice.choice([1, -1])
            data[places] = dice.integers(0, 256, 8)
            try:
                with apart.open_sound_apart(
                    Clip(str(write("fuzzed", data.tobytes())), end=60)
                ) as sound:
                    assert sum(map(len, sound.blocks)) > 0
            except InputError as error:
                assert "\n" not in error.cause and "cannot be decoded" not in error.cause


def test_existing_subtitles_are_translated_over_their_own_times():
    silent = wav("side.wav", silence(4))
    write("side.EN.srt", SRT.replace("\n", "\r\n").encode("utf-16"))
    run("ts-subs", write("track.txt", SRT), "--into", short_video("a.mkv"), "-o", "inner.mkv")
    Path("inner.mkv").write_bytes(Path("inner.mkv").read_bytes().replace(b"hin", b"eng"))
    write("spoken.srt", SRT.replace("This is <i>my</i> house.", "Das ist mein Haus."))
    given = "translatish", "--from-subtitles", silent, "inner.mkv", short_video("spoken.mp4")
    run(*given, "--english")
    for stem in "side", "inner":
        (cue,) = read_subtitles(f"{stem}.hi.srt").cues
        assert (
            cue[:2] == pytest.approx((0.2, 3.1), abs=0.1) and "घर" in cue.text and "<i>" in cue.text
        )
    assert "sky" in read("spoken.en.srt") and is_hindi(read("spoken.hi.srt"))
    assert run(*given, "--english") == ""
    write("spoken.en.srt", SRT)  # a person corrects the English
    assert run(*given, "--english") == "spoken.hi.srt\n"
    assert "घर" in read("spoken.hi.srt") and read("spoken.en.srt") == SRT
