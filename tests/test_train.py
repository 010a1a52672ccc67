"""ts-train, on the toy grammar."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from support import HUNG, command, read, refusal, run, started, write

from corpora.samples.toy import toy_pairs

RECIPE = """
data = { train = "train.tsv", dev = "dev.tsv", test = "test.tsv" }
source = { kind = "word", lowercase = true }
target = { kind = "word" }
model = { architecture = "gru", embedding = 32, hidden = 64, layers = 1, attention = "luong" }
train = { rate = 0.01, dropout = 0.1, batch_sentences = 20, epochs = 3 }
"""
TEST = toy_pairs("hi", "test", 20)
ENGLISH = "".join(f"{english}\n" for english, _ in TEST)


def table(name, pairs):
    return write(name, "".join(f"{source}\t{target}\n" for source, target in pairs))


@pytest.fixture(autouse=True)
def _toy(_own_folder, monkeypatch):
    monkeypatch.setenv("TRANSLATISH_THREADS", "1")
    write("toy.toml", RECIPE)
    table("train.tsv", toy_pairs("hi", "train"))
    table("dev.tsv", toy_pairs("hi", "dev", 20))
    table("test.tsv", TEST)


def train(*settings, recipe="toy.toml", out="run"):
    return json.loads(run("ts-train", recipe, *settings, "-o", out, "--json"))


def log(folder):
    rows = map(json.loads, read(f"{folder}/log.jsonl").splitlines())
    return [{key: value for key, value in row.items() if key != "seconds"} for row in rows]


@pytest.mark.parametrize(
    "settings",
    [
        "model.architecture=lstm model.bidirectional=true train.optimiser=rmsprop train.rate=0.005",
        "model.attention=bahdanau model.bidirectional=true int8=true",
        "model.architecture=bytenet model.attention=none model.layers=3 train.epochs=30",
        "model.architecture=transformer model.attention=none source.kind=sentencepiece "
        "target.kind=sentencepiece train.optimiser=muon train.warmup=10",
    ],
    ids=["lstm", "gru", "bytenet", "transformer"],
)
def test_each_kind_learns_and_ts_translate_runs_it(settings, empty_cache):
    summary = train("train.epochs=20", "train.schedule=linear", *settings.split())
    assert summary["test"]["beam"]["bleu"] > 80
    lines = run("ts-translate", "--model", "run", stdin=ENGLISH.upper()).splitlines()
    assert sum(map(str.__eq__, lines, read("run/test.beam.txt").splitlines(), strict=True)) >= 18
    cells = run("ts-translate", "--model", "run", "--nbest", 2, "--scores", stdin=TEST[0][0])
    first, best, second, other = cells.rstrip("\n").split("\t")
    assert 1 >= float(first) >= float(second) > 0 and best != other
    assert "train.tsv" in read("run/README.md")


def test_a_killed_run_resumes_to_the_same_bytes():
    settings = "train.epochs=12", "train.validate_every=7", "train.schedule=linear"
    train(*settings, out="whole")
    with started("ts-train", "toy.toml", *settings, "-o", "run") as process:
        while not Path("run/log.jsonl").exists() or len(log("run")) < 5:
            assert process.poll() is None
            time.sleep(0.01)
    assert not Path("run/summary.json").exists()
    assert "other settings" in refusal("ts-train", "toy.toml", "-o", "run")

    checkpoint = Path("run/checkpoint.safetensors")
    sound = checkpoint.read_bytes()
    for damaged in sound[:-9], sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:]:
        checkpoint.write_bytes(damaged)
        assert "damaged" in refusal("ts-train", "toy.toml", *settings, "-o", "run")
    checkpoint.write_bytes(sound)
    first = read("run/log.jsonl").splitlines()[:3]
    train(*settings)
    assert read("run/log.jsonl").splitlines()[:3] == first  # with their times: not begun again
    assert log("run") == log("whole")
    for name in "best.safetensors", "average.safetensors":
        assert Path("run", name).read_bytes() == Path("whole", name).read_bytes()


def test_a_finished_run_and_other_folders_are_kept():
    train()
    before, notes = log("run"), write("run/notes.txt", "mine")
    assert "finished run" in refusal("ts-train", "toy.toml", "-o", "run")
    assert "longer than" in refusal(
        "ts-train", "toy.toml", "data.max_pieces=1", "-o", "run", "--force"
    )
    assert log("run") == before
    train("train.seed=7", "--force")
    assert log("run") != before and notes.exists()
    assert "other files" in refusal("ts-train", "toy.toml", "-o", ".", "--force")


def test_a_character_model_reads_unknown_letters():
    table("train.tsv", [(word, word.upper()) for english, _ in TEST for word in english.split()])
    sides = "source.kind=character", "target.kind=character", "model.bidirectional=true"
    train(*sides, "data.dev=train.tsv", "train.epochs=25")
    lines = run("ts-translate", "--model", "run", stdin="farmer\n\nfarm€r\n").split("\n")
    assert lines[:2] == ["FARMER", ""] and lines[2].startswith("FA")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("model.hiden=3", "no key `hiden`"),
        ("train.rate=fast", "train.rate"),
        ("train.dropout=1.5", "train.dropout"),
        ("model.architecture=cnn", "cnn"),
        ("epochs", "KEY=VALUE"),
        ("data.dev=gone.tsv", "gone.tsv: no such file"),
        ('data.train=["train.tsv","dev.tsv"]', "300 lines, but dev.tsv has 20"),
    ],
)
def test_a_bad_recipe_is_refused_before_any_work(setting, cause):
    assert cause in refusal("ts-train", "toy.toml", setting, "-o", "run")
    assert not Path("run").exists()


def test_the_published_rnn_has_its_parameters():
    sources, targets = ([f"w{n}" for n in range(size - 4)] * 2 for size in (3821, 4094))
    table("train.tsv", zip(sources + ["once"] + ["w0"] * 545, targets, strict=True))
    shape = "model.architecture=rnn model.embedding=256 model.hidden=512 model.attention=none"
    assert "4,914,942" in run("ts-train", "toy.toml", *shape.split(), "--dry-run")


def test_plateaus_halve_the_rate_and_then_stop_the_run():
    table("dev.tsv", [("The boy.", "है। है। है। है।")])
    summary = train("train.epochs=30", "train.plateau=1", "train.patience=5", "train.average=0")
    rows = log("run")
    assert summary["stopped"] == "patience"
    assert summary["kept"]["loss"] == rows[-6]["dev_loss"] == min(r["dev_loss"] for r in rows)
    assert [rows[-5]["rate"] / row["rate"] for row in rows[-5:]] == [1, 1, 2, 2, 4]


def test_a_time_budget_ends_the_run():
    summary = train("train.epochs=100000", "train.patience=0", "train.minutes=0.01")
    assert summary["stopped"] == "time"


def test_two_processes_share_the_work():
    launch = command("torchrun", "--standalone", "--local-addr", "127.0.0.1", "--nproc-per-node", 2)
    ours = command("ts-train", "toy.toml", "train.epochs=30", "-o", "run", "--json")
    output = subprocess.check_output([*launch, "--no-python", *ours], timeout=HUNG)
    summary = json.loads(output)
    assert summary["step"] == 8 * summary["epoch"]  # 15 batches, two at a time
    assert summary["test"]["beam"]["bleu"] > 80


def test_a_grid_ranks_its_runs_and_keeps_finished_ones():
    write("sub/grid.toml", 'base = "../toy.toml"\n[grid]\nmodel.hidden = [4, 64]\n')
    board = train(recipe="sub/grid.toml")
    assert [row["settings"] for row in board["runs"]] == [{"model.hidden": n} for n in (64, 4)]
    assert "finished grid" in refusal("ts-train", "sub/grid.toml", "-o", "run")
    write("sub/grid.toml", 'base = "../toy.toml"\n[grid]\nmodel.hidden = [4, 64, 2]\n')
    assert train("--force", recipe="sub/grid.toml")["runs"][:2] == board["runs"]


def test_back_translation_adds_pairs():
    write("hindi.txt", "".join(f"{hindi}\n" for _, hindi in toy_pairs("hi", "alone", 50)))
    summary = train("data.back_translate=hindi.txt", "train.epochs=20")
    assert summary["pairs"]["back-translated"] == 50
    truth = {f"{english.lower()}\t{hindi}" for english, hindi in toy_pairs("hi", "alone", 50)}
    assert len(truth & set(read("run/back.tsv").splitlines())) > 30


def test_the_bundled_model_learns_a_new_term(empty_cache):
    pairs = [(e, h.replace("किसान", "कृषक")) for e, h in toy_pairs("hi", "train") if "farmer" in e]
    table("train.tsv", pairs)
    settings = "data.train=train.tsv", "train.epochs=1", "train.batch_sentences=4", "train.warmup=0"
    train(*settings, "train.rate=0.0005", "--from", "en-hi", recipe="adapt")
    output = run("ts-translate", "--model", "run", stdin="The farmer sees one horse at a.b@c.org.")
    assert "कृषक" in output and "a.b@c.org" in output
    assert "--from fixes" in refusal("ts-train", "toy.toml", "--from", "en-hi", "-o", "other")
    shutil.copy("train.tsv", "run/best.safetensors")
    assert "damaged" in refusal("ts-train", "adapt", *settings, "--from", "run", "-o", "other")
