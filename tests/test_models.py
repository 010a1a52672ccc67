import hashlib
import json
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from recordings import sentence, short_video, wav
from support import LECTURE, is_hindi, refusal, run, started, timed, write

from translatish.errors import TranslatishError
from translatish.models import catalogue, download, store


def states():
    return {row["name"]: row["state"] for row in json.loads(run("ts-models", "list", "--json"))}


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Stands in for Vosk's site: serves a zip of the given files as the English model."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "VOSK_URL", f"http://127.0.0.1:{server.server_port}/m.zip")

        def pack(folder):
            with zipfile.ZipFile("m.zip", "w") as archive:
                for file in folder.rglob("*"):
                    archive.write(file, Path("model", file.relative_to(folder)))
            return hashlib.sha256(Path("m.zip").read_bytes()).hexdigest()

        yield pack
        server.shutdown()


def test_list_shows_sizes_and_licences(empty_cache):
    rows = {line.split()[0]: line for line in run("ts-models").splitlines()}
    assert "non-commercial" in rows["en-hi"]
    assert rows["silero-vad"].split()[-5:] == ["absent", "7", "MB", "-", "MIT"]
    assert run("ts-models", "path").startswith(str(empty_cache))


@pytest.mark.usefixtures("empty_cache")
def test_get_path_and_remove():
    run("ts-models", "get", "silero-vad")
    folder = Path(run("ts-models", "path", "silero-vad").strip())
    assert (states()["silero-vad"], (folder / "model.onnx").exists()) == ("cached", True)
    run("ts-models", "remove", "silero-vad")
    assert (states()["silero-vad"], folder.exists()) == ("absent", False)


@pytest.mark.usefixtures("empty_cache")
@pytest.mark.parametrize(
    ("name", "cause"),
    [("en-hi", "cannot be removed"), ("silero-vad", "not installed"), ("../..", "no such model")],
)
def test_remove_refuses(name, cause):
    assert cause in refusal("ts-models", "remove", name)


def test_cached_models_need_no_network(request):
    run("ts-models", "get")
    assert all(states()[name] != "absent" for name in catalogue.DEFAULTS)
    port = request.getfixturevalue("no_network")
    port.listen()
    port.setblocking(False)
    assert run("translatish", short_video("a.mp4")) == "a.hi.srt\n"
    with pytest.raises(BlockingIOError):
        port.accept()


@pytest.mark.usefixtures("no_network")
def test_with_no_network_one_line_says_what_to_fetch(empty_cache):
    for words in [("ts-asr", LECTURE), ("ts-models", "get", catalogue.RECOGNISER)]:
        message = refusal(*words)
        assert "`ts-models get " in message
        assert str(empty_cache) in message


@pytest.mark.usefixtures("empty_cache")
def test_two_first_runs_after_a_killed_one():
    folder = store.compiled(store.translator(catalogue.TRANSLATOR))
    leftovers = folder.with_name(f".{folder.name}.part")
    leftovers.mkdir()
    write(folder.rename(leftovers / "model") / "model.bin", "half")
    with started("ts-translate") as first, started("ts-translate") as second:
        answers = [process.communicate(b"water\n") for process in (first, second)]
    assert answers[0] == answers[1]
    assert is_hindi(answers[0][0].decode())
    assert not leftovers.exists()


@pytest.mark.usefixtures("empty_cache")
def test_the_vosk_download_is_unpacked_and_used(serve, vosk_model, monkeypatch):
    monkeypatch.setattr(download, "VOSK_SHA256", serve(vosk_model))
    store.get(catalogue.LIVE_RECOGNISER)
    Path("m.zip").unlink()
    assert timed(run("ts-asr", "--engine", "vosk", wav("a.wav", sentence(0))))
    run("ts-models", "remove", catalogue.LIVE_RECOGNISER)


@pytest.mark.usefixtures("empty_cache")
def test_a_download_with_the_wrong_checksum_is_not_kept(serve):
    serve(write("other/final.mdl", "other").parent)
    with pytest.raises(TranslatishError, match="wrong checksum"):
        store.get(catalogue.LIVE_RECOGNISER)
    assert states()[catalogue.LIVE_RECOGNISER] == "absent"
