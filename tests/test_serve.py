"""`ts-serve`: its API, and its pages in Chromium."""

import json
import shutil
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import av
import pytest
from playwright.sync_api import expect, sync_playwright
from recordings import in_a_room, said, sentence, silence, video, wav
from support import HUNG, LECTURE, is_hindi, needs, read, refusal, run, started, write

from translatish.subtitles import read_subtitles

expect.set_options(timeout=1000 * HUNG / 2)
chromium = needs("chromium", "espeak-ng")
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def serving(*options):
    with started("ts-serve", "--port", 0, "--voice", "espeak", *options) as process:
        yield process.stdout.readline().decode().strip()
        process.kill()
        assert process.stderr.read() == b""


def ask(address, method, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
    response = connection.getresponse()
    content, is_json = response.read(), "json" in response.getheader("content-type", "")
    return response.status, json.loads(content) if is_json else content


def uploaded(address, name, data):
    return "/api/projects/" + ask(address, "POST", f"/api/projects?name={name}", data)[1]["id"]


def settled(address, path):
    while True:
        project = ask(address, "GET", path)[1]
        if not {task["state"] for task in project["tasks"].values()} & {"queued", "working"}:
            return project
        time.sleep(0.1)


@contextmanager
def browsing(address, *flags):
    """Every page must load only from the server, with no error in its scripts."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page, faults = browser.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda one: (
                faults.append(one.url)
                if address not in one.url and "data:" not in one.url
                else None
            ),
        )
        page.goto(address)
        yield page
        assert faults == []


def test_only_this_machines_own_page_is_answered():
    with serving("--max-mb", 1) as address:
        assert address.startswith("http://127.0.0.1:")
        assert ask(address, "GET", "/", Host="example.org")[0] == 403
        assert ask(address, "POST", "/api/projects", b"x", Origin="http://example.org")[0] == 403
        assert ask(address, "GET", "/api/projects", **{"Sec-Fetch-Site": "cross-site"})[0] == 403
        assert ask(address, "POST", "/api/projects", **{"Content-Length": "1000001"})[0] == 413
        assert ask(address, "GET", "/../server.py")[0] == 404
        assert ask(address, "GET", "/api/projects")[1]["projects"] == []
        assert "another ts-serve" in refusal("ts-serve", "--port", 0)
        path = uploaded(address, "../a.mp4", b"words")
        assert settled(address, path)["tasks"]["subtitles"]["error"] == "not audio or video"
        assert ask(address, "DELETE", path)[0] == 200 and not [*Path("data/projects").glob("[!.]*")]


def test_any_other_address_gets_a_token():
    with serving("--host", "127.0.0.2") as address:
        token = address.partition("?token=")[2]
        assert len(token) > 20 and ask(address, "GET", "/api/projects?token=no")[0] == 401
        assert ask(address, "GET", "/api/projects", Authorization=f"Bearer {token}")[0] == 200
        assert ask(address, "GET", f"/?token={token}")[0] == 303


@needs("espeak-ng")
def test_work_is_cancelled_resumed_edited_and_kept_over_a_restart():
    with serving() as address:
        path = uploaded(address, "a.mp4", LECTURE.read_bytes())
        assert (
            ask(address, "POST", f"{path}/cancel")[1]["tasks"]["subtitles"]["state"] == "cancelled"
        )
        ask(address, "POST", f"{path}/tasks/subtitles")
        first, second, *rest = settled(address, path)["lines"]
        assert "sky is blue" in second["english"] and len(rest) == 3
        line = f"{path}/lines/{first['id']}"
        for bad in {"end": 0}, {"start": "soon"}, {"colour": 1}:
            assert ask(address, "PATCH", line, bad)[0] == 400
        ask(address, "PATCH", line, {"hindi": '"नमस्ते", बच्चो --> <b'})
        ask(address, "POST", f"{path}/tasks/dubbed")
        assert settled(address, path)["ready"] == ["dubbed"]
    with serving() as address:
        write("memory.tsv", ask(address, "GET", f"{path}/files/memory")[1])
        with av.open(write("a.mp4", ask(address, "GET", f"{path}/files/dubbed")[1])) as dubbed:
            assert dubbed.streams.audio[0].language == "hin"
        assert is_hindi(ask(address, "GET", f"{path}/files/summary")[1].decode())
        ask(address, "POST", f"{line}/merge")
        assert ask(address, "GET", f"{path}/files/dubbed")[0] == 404  # it is out of date
    remembered = run("ts-translate", "--memory", "memory.tsv", stdin=first["english"])
    assert remembered == '"नमस्ते", बच्चो --> <b\n'


@chromium
def test_a_video_is_watched_edited_and_downloaded():
    with serving() as address, browsing(address) as page:
        file = {"name": f"{MARKUP}.mp4", "mimeType": "video/mp4", "buffer": LECTURE.read_bytes()}
        page.set_input_files("#file", file)
        expect(page.locator("#state")).to_have_text("Finished")
        rows = page.locator("#lines li")
        expect(rows).to_have_count(5)
        page.evaluate("document.querySelector('video').pause()")
        rows.nth(2).locator(".seek").press("Enter")
        expect(rows.nth(2)).to_have_attribute("aria-current", "true")
        assert is_hindi(page.evaluate("document.querySelector('video').textTracks[0].cues[0].text"))

        def edit(row, field, text):
            rows.nth(row).locator(field).fill(text)
            rows.nth(row).locator(field).press("Enter")

        edit(0, ".english", "This is my house.")
        expect(rows.first.locator(".hindi")).to_have_value("यह मेरा घर है।")
        edit(0, ".start", "0.25")
        edit(1, ".hindi", f"{MARKUP} {'बहुत लंबी पंक्ति ' * 6}".strip())
        expect(rows.nth(1).locator(".fast")).to_be_visible()
        for button, count in (".split", 6), (".merge", 5):
            rows.nth(3).locator(".seek").click()
            rows.nth(3).locator(button).click()
            expect(rows).to_have_count(count)
        page.set_viewport_size({"width": 360, "height": 700})
        page.click("#language")
        page.reload()
        expect(page.locator("#state")).to_have_text("पूरा हुआ")
        assert rows.nth(1).locator(".hindi").input_value().startswith(MARKUP)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for kind, name in ("srt", "a.srt"), ("subtitled", "a.mp4"):
            with page.expect_download() as download:
                page.click(f"[data-say={kind}]")
            download.value.save_as(name)
        assert read_subtitles("a.srt").cues[0][::2] == (0.25, "यह मेरा घर है।", "")
        assert "घर".encode() in Path("a.mp4").read_bytes()
        assert page.locator("img").count() == 0
        page.goto(address + page.get_attribute("[data-say=handout]", "href"))
        assert MARKUP in page.inner_text("table") and page.locator("img").count() == 0


@chromium
def test_a_format_that_the_browser_cannot_play_gets_a_copy():
    with serving() as address, browsing(address) as page:
        page.set_input_files("#file", video("a.avi", ("eng", (0, sentence(1)))))
        expect(page.locator("#lines .english")).to_have_value(
            "Today we will learn why the sky is blue."
        )
        expect(page.locator("video")).to_have_js_property("videoWidth", 64)


@chromium
@pytest.mark.parametrize("microphone", ["tiger", "silent", None])
def test_the_game_hears_a_word_or_says_why_not(microphone):
    sound = (
        in_a_room(silence(0.8), said("tiger", 1), silence(2))
        if microphone == "tiger"
        else silence(2)
    )
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags += [f"--use-file-for-fake-audio-capture={wav('a.wav', sound).absolute()}"]
    with serving() as address, browsing(address, *flags * bool(microphone)) as page:
        page.click("[data-say=game]")
        expect(page.locator("#cards button")).to_have_count(10)
        page.click("#listen")
        if microphone != "tiger":
            expect(page.locator("#message")).to_contain_text(
                "No word" if microphone else "No microphone"
            )
            return
        expect(page.locator("#hindi")).to_have_text("बाघ")
        expect(page.locator("audio")).to_have_js_property("ended", True)
        page.click("summary")
        page.fill("[name=speaker]", "Asha")
        page.fill("[name=word]", "lion")  # her own word for it
        for count in "1", "2":
            page.click("form button")
            expect(page.locator("output")).to_contain_text(count)
        assert read("data/speakers/asha/takes.tsv").count("\tlion\n") == 2
        expect(page.locator("#speaker")).to_have_value("asha")
        page.click("#listen")
        expect(page.locator("#hindi")).to_have_text("शेर")
