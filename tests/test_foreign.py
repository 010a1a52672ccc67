"""Other people's models: each family, token for token against transformers."""

import json
import shutil
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import ctranslate2
import pytest
import torch
from support import refusal, run, write
from tiny_models import LANGUAGES, PAIRS, tiny

from translatish.errors import TranslatishError
from translatish.models import store
from translatish.models.convert_foreign import convert_foreign
from translatish.models.foreign import Foreign
from translatish.translate import Translator

ENGLISH = [english for english, _ in PAIRS[:6]]
STEPS = 12
pytestmark = pytest.mark.usefixtures("empty_cache")


def theirs(family, model, tokenizer, english):
    """Greedy pieces, from the language's code on."""
    code = tokenizer.get_lang_token("hi") if family == "m2m" else LANGUAGES[family][1]
    first = tokenizer.convert_tokens_to_ids(code)
    settings = {"decoder_start_token_id": tokenizer.eos_token_id, "forced_bos_token_id": first}
    if family == "mbart25":
        settings = {"decoder_start_token_id": first}
    elif family == "marian":
        settings = {"bad_words_ids": [[tokenizer.pad_token_id]]}
    given = tokenizer(english, return_tensors="pt")
    ids = model.generate(**given, max_new_tokens=STEPS, forced_eos_token_id=None, **settings)[0]
    ids = [n for n in ids[1:].tolist() if n != tokenizer.eos_token_id]
    return tokenizer.convert_ids_to_tokens(given.input_ids[0].tolist()), ids


@pytest.mark.parametrize("family", LANGUAGES)
def test_each_family_equals_transformers(family):
    model, tokenizer = tiny(family, spread=1.5 if family == "marian" else 0.6)
    convert_foreign(Path("tiny"), Path("exact"), "float32")
    text, engine, seen = (
        Foreign.open(Path("exact"), None, None),
        ctranslate2.Translator("exact"),
        [],
    )
    for english in ENGLISH:
        source, wanted = theirs(family, model, tokenizer, english)
        assert text.encode(english) == source
        (result,) = engine.translate_batch(
            [source], [text.framing.prefix], beam_size=1, max_decoding_length=STEPS + 2
        )
        pieces = [piece for piece in result.hypotheses[0] if piece != "</s>"][: len(wanted)]
        assert [p if "madeup" not in p else "<unk>" for p in pieces] == (
            tokenizer.convert_ids_to_tokens(wanted)
        )
        seen += wanted
    assert len(set(seen)) > 3  # it did not merely repeat one piece
    hindi = tokenizer(text_target=PAIRS[0][1]).input_ids
    assert text.decode(tokenizer.convert_ids_to_tokens(hindi)) == PAIRS[0][1]


@pytest.fixture
def taught():
    """An mBART that has learnt a few pairs by heart, with dropout so that int8 cannot upset it."""
    model, tokenizer = tiny("mbart", spread=0.05)
    hindi = tokenizer(ENGLISH, text_target=[h for _, h in PAIRS[:6]], padding=True)
    rows = {name: torch.tensor(value) for name, value in hindi.items()}
    rows["labels"][rows["labels"] == tokenizer.pad_token_id] = -100
    stepper = torch.optim.Adam(model.train().parameters(), 5e-3)
    for _ in range(200):
        model(**rows).loss.backward()
        stepper.step()
        stepper.zero_grad()
    model.save_pretrained("tiny")


@pytest.fixture
def hub(monkeypatch):
    """A hub of our own. The folder `hub/OWNER/NAME/REVISION` holds each model's files."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            path = Path("hub", self.path.partition("?")[0].replace("/resolve/", "/")[1:])
            body = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if path.is_file() else 404)
            headers = {"X-Repo-Commit": "0" * 40, "ETag": sha256(body).hexdigest()}
            headers |= {} if path.is_file() else {"X-Error-Code": "EntryNotFound"}
            for header in (headers | {"Content-Length": len(body)}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield requests
        server.shutdown()


@pytest.mark.usefixtures("taught")
def test_a_hub_model_is_fetched_without_its_pickle_and_run(hub):
    main = Path(shutil.copytree("tiny", "hub/lab/mbart/main"))
    write(
        "hub/lab/mbart/refs%2Fpr%2F7/model.safetensors", (main / "model.safetensors").read_bytes()
    )
    (main / "model.safetensors").rename(main / "pytorch_model.bin")
    request = {"num": 7, "title": "", "status": "open", "isPullRequest": True}
    request |= {"author": {"name": "SFconvertbot"}, "createdAt": "2024-01-01T00:00:00.000Z"}
    request |= {"repo": {"name": "lab/mbart", "type": "model"}}
    listing = {"discussions": [request], "count": 1, "start": 0}
    write("hub/api/models/lab/mbart/discussions", json.dumps(listing))
    given = "ts-translate", "--model", "lab/mbart", "--unchecked"
    wanted = "".join(f"{hindi}\n" for _, hindi in PAIRS[:6])
    assert run(*given, stdin="\n".join(ENGLISH)) == wanted
    assert not any("pytorch_model" in path for path in hub)

    shutil.copytree(store.location("lab/mbart"), "hub/lab/compiled/main")
    assert run("ts-translate", "--model", "lab/compiled", stdin="\n".join(ENGLISH)) == wanted
    hub.clear()
    assert "no language with the code xx" in refusal(*given, "--to", "xx")
    assert not hub
    assert "lab/mbart" in run("ts-models", "list")


def test_languages_are_named_as_people_name_them():
    tiny("nllb")
    folder = store.foreign("tiny")
    for code, piece in {"mr": "mar_Deva", "TA": "tam_Taml", "urd_Arab": "urd_Arab"}.items():
        assert Foreign.open(folder, "ne", code).framing == (["npi_Deva"], ["</s>"], [piece])
    assert Translator("tiny", target="ben_Beng").target == "bn"
    with pytest.raises(TranslatishError, match="kas_Arab or kas_Deva"):
        Translator("tiny", target="ks")


def test_what_cannot_be_run_is_refused():
    tiny("marian")
    with pytest.raises(TranslatishError, match="it writes hi, not mr"):
        Translator("tiny", target="mr")
    assert "only from en to hi" in refusal("ts-translate", "--to", "mr")
    Path("tiny/model.safetensors").rename("tiny/pytorch_model.bin")
    with pytest.raises(TranslatishError, match="pickle"):
        Translator("tiny")
    write("tiny/config.json", '{"model_type": "IndicTrans"}')
    with pytest.raises(TranslatishError, match="its type is IndicTrans"):
        Translator("tiny")


def test_an_exported_model_runs_as_its_original_does():
    run("ts-models", "export", "en-hi", "compiled")
    text = "Water boils at 100 degrees. Visit example.org today."
    assert run("ts-translate", "--model", "compiled", stdin=text) == run("ts-translate", stdin=text)
