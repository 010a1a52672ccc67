import signal
from pathlib import Path

import numpy as np
import pytest
from recordings import RATE, decoded, halved, samples_of, sentence, silence, video, wav
from support import LECTURE, attempt, posix, read, refusal, run, started, write

pytestmark = pytest.mark.usefixtures("empty_cache")


def extracted(*args, **settings):
    run("ts-extract", *args, "-o", "out.wav", **settings)
    return samples_of("out.wav")


def paths(output):
    return [Path(line.split("\t")[1]) for line in output.splitlines()]


def likeness(one, other):
    size = min(len(one), len(other))
    return np.corrcoef(one[:size], other[:size])[0, 1]


def test_an_audio_line_names_a_cached_file_that_is_reused(empty_cache):
    line = run("ts-extract", LECTURE)
    (path,) = paths(line)
    assert line.startswith(f"{LECTURE}\t{empty_cache}")
    assert len(samples_of(path)) / RATE == pytest.approx(21.65, abs=0.1)
    first = path.stat().st_ino
    assert run("ts-extract", stdin=f"{LECTURE}\n") == line
    assert path.stat().st_ino == first


def test_a_changed_source_is_decoded_again():
    (first,) = paths(run("ts-extract", wav("a.wav", sentence(0))))
    (second,) = paths(run("ts-extract", wav("a.wav", sentence(1))))
    assert first != second
    assert np.array_equal(samples_of(second), sentence(1))


def test_the_cache_keeps_to_its_cap():
    sources = [wav(f"{n}.wav", decoded()) for n in range(3)]
    kept = [path.exists() for path in paths(run("ts-extract", *sources, "--cache-mb", 1))]
    assert kept == [False, False, True]


def test_start_and_end():
    part = extracted(LECTURE, "--start", "0:07.5", "--end", 11)
    assert len(part) == 3.5 * RATE
    assert (
        likeness(part, decoded()[int(7.5 * RATE) :]) > 0.9
    )  # resampling shifts it by part of a sample
    assert "no sound" in refusal("ts-extract", LECTURE, "--start", 100)
    assert "--end" in refusal("ts-extract", LECTURE, "--start", 5, "--end", 4, status=2)


def test_wav_streams_and_an_mp4_with_its_index_last_is_read_from_a_pipe():
    data = LECTURE.read_bytes()
    assert data.index(b"moov") > data.index(b"mdat")
    status, streamed, _ = attempt("ts-extract", "-o", "-", stdin=data)
    assert (status, streamed[:4]) == (0, b"RIFF")
    assert np.array_equal(extracted(stdin=streamed), decoded())


def test_the_english_track_is_chosen_unless_another_is_asked_for():
    both = video("both.mkv", ("hin", (0, sentence(0))), ("eng", (0, sentence(1))))
    assert np.array_equal(extracted(both), sentence(1))
    assert np.array_equal(extracted(both, "--track", 1), sentence(0))
    assert "it has 2" in refusal("ts-extract", both, "--track", 3)


def test_a_late_start_and_a_gap_keep_to_the_pictures_clock():
    sound = extracted(video("gap.mkv", ("eng", (5, sentence(0)), (12, sentence(1))), seconds=15))
    assert not sound[: 5 * RATE].any()
    assert likeness(sound[5 * RATE :], sentence(0)) > 0.99
    assert likeness(sound[12 * RATE :], sentence(1)) > 0.99


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
def test_the_voice_is_found_in_any_channel(gains):
    sound = extracted(wav("wide.wav", np.outer(sentence(1), gains)))
    assert abs(likeness(sound, sentence(1))) > 0.99
    assert sound.std() > sentence(1).std() / 4


def test_a_cut_file_gives_what_was_readable_every_time():
    cut = halved(video("cut.mkv", ("eng", (0, decoded())), seconds=22))
    for _ in range(2):
        status, output, errors = attempt("ts-extract", cut)
        assert (status, errors.count("\n")) == (1, 1)
        assert "cut.mkv: cut short" in errors
        assert 8 < len(samples_of(*paths(output.decode()))) / RATE < 12


def test_out_dir_overwrites_nothing():
    for folder in "xy":
        Path(folder).mkdir()
    sources = wav("x/a.wav", sentence(0)), wav("y/a.wav", sentence(1))
    first, second = paths(run("ts-extract", *sources, "--out-dir", "out"))
    assert (len(samples_of(first)), len(samples_of(second))) == (len(sentence(0)), len(sentence(1)))
    assert "--force" in refusal("ts-extract", sources[1], "--out-dir", "out")
    assert "would replace it" in refusal("ts-extract", sources[0], "--out-dir", "x", "--force")


def test_a_bad_input_leaves_the_earlier_output():
    earlier = write("out.wav", "earlier")
    assert "mute.mp4: no audio track" in refusal("ts-extract", video("mute.mp4"), "-o", earlier)
    assert read(earlier) == "earlier"


@posix
def test_a_signal_stops_a_live_stream_quietly():
    with started("ts-extract", "-o", "-") as process:
        process.stdin.write(wav("a.wav", silence(4)).read_bytes()[:90_000])
        assert process.stdout.read(4) == b"RIFF"
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (-signal.SIGTERM, b"")


@posix
def test_a_playlist_posing_as_a_video_opens_no_other_file():
    wav("private.wav", silence(1))
    fake = write("fake.mp4", "ffconcat version 1.0\nfile private.wav\n")
    assert "fake.mp4" in refusal("ts-extract", fake)
