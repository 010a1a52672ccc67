import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from recordings import decoded, halved, short_video, silence, video, wav
from support import (
    LECTURE,
    TRUTH,
    attempt,
    is_hindi,
    posix,
    read,
    refusal,
    run,
    started,
    timed,
    write,
)

from translatish.subtitles import read_subtitles


def test_every_format_and_the_pipe_agree():
    kinds = ["srt", "vtt", "txt", "tsv", "json"]
    formats = [f"--format={kind}" for kind in kinds]
    names = run("translatish", LECTURE, "--out-dir", "out", "--english", *formats).split()
    assert names == [str(Path(f"out/lecture.{a}.{b}")) for b in kinds for a in ("hi", "en")]
    rows = json.loads(read("out/lecture.hi.json"))
    assert [row["start"] for row in rows] == pytest.approx([cue.start for cue in TRUTH], abs=0.15)
    assert all(is_hindi(row["text"]) for row in rows)
    assert "विज्ञान" in rows[0]["text"]
    assert read("out/lecture.hi.txt").splitlines() == [row["text"] for row in rows]
    assert read("out/lecture.en.txt").splitlines() == [row["english"] for row in rows]
    english = run("ts-asr", stdin=run("ts-extract", LECTURE, "--out-dir", "wav"))
    assert english == read("out/lecture.en.tsv")
    both = run("ts-translate", "--keep", stdin=english)
    assert both == read("out/lecture.hi.tsv")
    assert run("ts-subs", stdin=both) == read("out/lecture.hi.srt")
    assert run("ts-subs", "--format", "vtt", stdin=both) == read("out/lecture.hi.vtt")


def test_a_folder_is_mirrored_and_no_output_overwrites_another():
    for index, name in enumerate(["in/a.mkv", "in/a.mp4", "in/deep/a.mp4"]):
        short_video(name, index)
    write("in/notes.txt", "not media")
    write("in/.hidden.mp4", "not media")
    run("translatish", "in", "--out-dir", "out", "--format", "txt", "--english")
    assert "science" in read("out/a.en.txt")
    assert "sky" in read("out/a.mp4.en.txt")
    assert "mixture" in read("out/deep/a.en.txt")


def test_paths_on_stdin_are_mirrored_and_named_ones_keep_apart():
    for index, name in enumerate(["x/a.mp4", "y/a.mp4"]):
        short_video(name, index)
        flags = "--out-dir", "out", "--format", "tsv", "--quiet"
        assert run("translatish", *flags, stdin=f"{name}\r\n") == ""
    sources = [timed(read(path))[0].source for path in sorted(Path("out").glob("[xy]/*.tsv"))]
    assert sources == ["x/a.mp4", "y/a.mp4"]
    for name in sources:
        run("translatish", *flags, name)
    assert sorted(timed(read(path))[0].source for path in Path("out").glob("*.tsv")) == sources


def test_done_work_is_skipped_and_edits_are_spared():
    talk = short_video("talk.mp4")
    assert run("translatish", talk) == "talk.hi.srt\n"
    assert run("translatish", talk) == ""
    short_video(talk, 0)
    assert run("translatish", talk) == "talk.hi.srt\n"
    made = read("talk.hi.srt")
    write("talk.hi.srt", edited := made + "an edit")
    assert run("translatish", talk) == ""
    assert "--force" in refusal("translatish", talk, "--prompt", "Raman")
    assert read("talk.hi.srt") == edited
    assert run("translatish", talk, "--force") == "talk.hi.srt\n"
    assert read("talk.hi.srt") == made


def test_subtitles_that_a_person_made_are_spared():
    theirs = write("talk.hi.srt", "mine")
    assert "--force" in refusal("translatish", short_video("talk.mp4"))
    assert read(theirs) == "mine"


def test_bad_files_get_a_line_each_and_the_rest_are_done():
    causes = {
        "gone.mp4": "no such file",
        write("empty.mp4", ""): "empty file",
        write("text.mp4", "Just words.\n"): "not audio or video",
        video("mute.mp4"): "no audio track",
        halved(Path(shutil.copy(LECTURE, "half.mp4"))): "cut short",
    }
    status, output, errors = attempt("translatish", *causes, short_video("good.mp4"))
    assert (status, output) == (1, b"good.hi.srt\n")
    assert len(errors.splitlines()) == len(causes)
    assert all(f"translatish: {name}: {cause}" in errors for name, cause in causes.items())
    assert list(Path().glob("*.srt")) == [Path("good.hi.srt")]


def test_a_cut_file_gives_what_was_readable_and_is_never_called_done():
    cut = halved(wav("cut.wav", decoded()))
    for _ in range(2):
        assert "cut.wav: cut short" in refusal("translatish", cut)
        assert len(list(read_subtitles("cut.hi.srt").cues)) >= 2


def test_variables_give_defaults_and_silence_gives_no_cues():
    quiet = wav("quiet.wav", silence(2))
    run("translatish", quiet, TRANSLATISH_FORMAT="vtt txt", TRANSLATISH_OUT_DIR="out")
    assert (read("out/quiet.hi.vtt"), read("out/quiet.hi.txt")) == ("WEBVTT\n\n", "")


@posix
def test_a_terminal_gets_a_bar_and_nothing_else():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with started("translatish", "--out-dir", "out", stderr=terminal) as process:
        os.close(terminal)
        for index in range(50):  # the bar stays hidden while a job is brief
            process.stdin.write(os.fsencode(shutil.copy(LECTURE, f"{index}.mp4")) + b"\n")
            process.stdout.readline()
            os.set_blocking(screen, False)
            with suppress(BlockingIOError):
                shown += os.read(screen, 1 << 16)
                break
        process.stdin.close()
        assert process.wait() == 0
        os.set_blocking(screen, True)
        with suppress(OSError):  # how Linux ends a terminal
            while more := os.read(screen, 1 << 16):
                shown += more
    os.close(screen)
    assert b"%|" in shown
    assert b" left" in shown
    assert b"\n" not in shown
