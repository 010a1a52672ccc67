import csv
import gzip
import hashlib
import io
import json
import lzma
import random
import threading
import zipfile
from collections import Counter
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from support import ROOT, attempt, read, refusal, run, write

from translatish.corpus.languages import normaliser
from translatish.corpus.split import Splitter, folded

PAIRS = [('He said, "go"; I went.', "उसने कहा, जाओ।"), ("A & B <c>", "ए और बी"), ("1984", "1984")]
CLEAN = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def saved(rows, separator=",", quoting=csv.QUOTE_MINIMAL):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
    return text.getvalue()


def spreadsheet(rows):
    def cell(text):
        if text.isdigit():
            return f"<c><v>{text}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        link = '<Relationships><Relationship Id="r" Type="{}" Target="{}"/></Relationships>'
        book.writestr("_rels/.rels", link.format(f"{office}/officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format(f"{office}/worksheet", "s.xml"))
        sheets = '<sheets><sheet name="A" sheetId="1" r:id="r"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{office}">{sheets}</workbook>')
        cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        book.writestr("xl/s.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    return content.getvalue()


def memory(more=""):
    units = "".join(
        f'<tu><tuv xml:lang="hi-IN"><seg>{hindi}</seg></tuv>{more}'
        f'<tuv xml:lang="EN"><seg><bpt i="1">&lt;b></bpt>{escape(english)}</seg></tuv></tu>'
        for english, hindi in PAIRS
    )
    return f'<tmx><header srclang="en-US"/><body>{units}</body></tmx>'


TITLED = [
    ["My corpus", "", ""],
    [],
    ["No.", "ENGLISH", "Hindi sentence"],
    *(["7", *p] for p in PAIRS),
]
FILES = {
    "a.tsv": CLEAN,
    "a.txt": saved([["source", "target"], *PAIRS], "\t").encode("utf-16"),
    "a.tsv.gz": gzip.compress(f"\ufeff\n{CLEAN}\t\n".replace("\n", "\r\n").encode()),
    "a.csv": saved(PAIRS),
    "b.CSV": saved(TITLED, ";").encode("utf-8-sig"),
    "c.csv": saved([str(n), *pair] for n, pair in enumerate(PAIRS)),
    "d.csv": saved([["Hindi", "English"], *(pair[::-1] for pair in PAIRS)]).replace("\n", ""),
    "b.tsv": "A title\n" + CLEAN,
    "c.tsv": saved([(PAIRS[0][0].replace("; ", ";\n"), PAIRS[0][1]), *PAIRS[1:]], "\t"),
    "d.tsv": saved(PAIRS, "\t", csv.QUOTE_ALL),
    "a.xlsx": spreadsheet(TITLED),
    "a.tmx.xz": lzma.compress(memory().encode("utf-16")),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_pairs(name):
    assert run("ts-corpus", "read", write(name, FILES[name])) == CLEAN


def test_columns_can_be_chosen():
    write("a.csv", saved([["Title"], ["hi", "en", "ur"], *((h, e, "x") for e, h in PAIRS)]))
    write("a.tmx", memory('<tuv xml:lang="ur"><seg>x</seg></tuv>'))
    for name in "a.csv", "a.tmx":
        assert "--columns" in refusal("ts-corpus", "read", name)
        assert run("ts-corpus", "read", name, "--columns", "EN", "hi") == CLEAN
    assert run("ts-corpus", "read", "a.csv", "--columns", 2, 1) == CLEAN
    assert "columns 1 to 3" in refusal("ts-corpus", "read", "a.csv", "--columns", 1, 4)


def test_aligned_files_must_be_in_step():
    write("a.en", "".join(f"{english}\n" for english, _ in PAIRS))
    write("a.hi", "".join(f"{hindi}\n" for _, hindi in PAIRS))
    run("ts-corpus", "read", "--aligned", "a.en", "a.hi", "-o", "a.tsv.zst")
    assert run("ts-corpus", "read", "a.tsv.zst") == CLEAN
    assert "--aligned" in refusal("ts-corpus", "read", "a.en", "a.hi")
    write("a.en", "line\n" * 5000), write("a.hi", "पंक्ति\n" * 4999)
    status, output, errors = attempt("ts-corpus", "read", "--aligned", "a.en", "a.hi")
    assert (status, output) == (1, b"") and "5,000 lines, but a.hi has 4,999" in errors


@pytest.mark.parametrize("name", ["a.tsv.gz", "a.xlsx", "a.tmx.xz"])
def test_a_cut_file_is_named(name):
    assert name in refusal("ts-corpus", "read", write(name, FILES[name][:-20]))


def test_each_filter_counts_what_it_drops():
    good = [f"Good day {n}\tशुभ दिन {n}" for n in range(20)]
    bad = ["Alone\t", "Good\u200b  day 0\tशुभ दिन 0", "Hello\tHello", "a " * 9 + "\t" + "क " * 9]
    text = "\n".join([*good, *bad, "Yes\tहाँ जी हाँ"])
    given = "clean", "--percentile", 95, "--ratio", 0.5, 2
    assert run("ts-corpus", *given, "--json", "funnel.json", stdin=text).splitlines() == good
    dropped = dict.fromkeys(["empty", "duplicate", "wrong script", "too long", "length ratio"], 1)
    assert json.loads(read("funnel.json")) == {"read": 25, **dropped, "kept": 20}
    assert "wrong script" in refusal("ts-corpus", "clean", stdin="Water\tپانی")
    assert "1  duplicate" in attempt("ts-corpus", *given, stdin=text)[2]


@pytest.mark.parametrize(
    ("language", "text", "plain", "simple"),
    [
        ("en", "“Hi”!!! x² www.a.org a@b.in", '"Hi"!!! x² www.a.org a@b.in', '"hi"! x2'),
        ("hi", "\u0958लम गर्इ | (नोट)", "क\u093cलम गई। (नोट)", "क\u093cलम गई ।"),
        ("ur", "كيا\u200c ہے؟ [نوٹ] ہاں،", "کیا ہے؟ [نوٹ] ہاں،", "کیا ہے ? ہاں ,"),
    ],
)
def test_normalising(language, text, plain, simple):
    assert normaliser(language, False)(text) == plain
    assert normaliser(language, True)(text) == simple


@pytest.mark.parametrize("seed", range(5))
def test_a_split_is_whole_stratified_and_leaks_nothing(seed):
    dice = random.Random(seed)
    sources = [" ".join(dice.choices("abcdefgh", k=dice.randint(4, 23))) for _ in range(2000)]
    sources += [f"{source.upper()}!" for source in sources[:300]]
    pairs = [(source, str(n)) for n, source in enumerate(sources)]
    parts = list(Splitter(dev=0.1, test=460, seed=seed).parts(pairs))
    assert [pair for _, pair in parts] == pairs
    homes = {folded(source): part for part, (source, _) in parts}
    assert all(homes[folded(source)] == part for part, (source, _) in parts)
    sizes = Counter(part for part, _ in parts)
    assert abs(sizes["dev"] - 230) < 8 and abs(sizes["test"] - 460) < 8
    short = Counter(part for part, (source, _) in parts if len(source.split()) < 12)
    assert all(short[p] / sizes[p] == pytest.approx(short.total() / 2300, abs=0.03) for p in sizes)
    assert list(Splitter(dev=0.1, test=460, seed=seed).parts(pairs[::-1])) == parts[::-1]


def test_split_writes_three_files_once():
    given = "split", write("a.tsv", "".join(f"s {n}\tt\n" for n in range(50))), "--out-dir", "data"
    run("ts-corpus", *given, "--json", "split.json")
    assert [read(f"data/{n}.tsv").count("\n") for n in ("train", "dev", "test")] == [40, 5, 5]
    assert list(json.loads(read("split.json")).values()) == [40, 5, 5, 0, 10]
    assert "--force" in refusal("ts-corpus", *given)
    assert "none for train" in refusal("ts-corpus", *given, "--force", "--test", 50)
    assert read("data/train.tsv").count("\n") == 40


def test_stats():
    write("train.tsv", "A b.\tx\nb c\ty\n")
    given = "stats", "--against", "train.tsv", "--json"
    source = json.loads(run("ts-corpus", *given, stdin="a b\tz\nb b d c\tx\n"))["source"]
    wanted = {"tokens": 6, "types": 4, "longest": 4, "mean length": 3, "unknown tokens": 2}
    wanted |= {"types for 80% of tokens": 3, "sentences in the other corpus": 1}
    assert source.items() >= wanted.items()


def test_fetch_checks_what_it_gets(empty_cache, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    write("site/a.tsv", CLEAN)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    entry = f'about = ""\nlicence = ""\naddress = "http://127.0.0.1:{server.server_port}/a.tsv"'
    right = hashlib.sha256(CLEAN.encode()).hexdigest()
    write("m.toml", f'[a]\n{entry}\nsha256 = "{right}"\n[b]\n{entry}\nsha256 = "{"0" * 64}"')
    path = run("ts-corpus", "fetch", "m.toml", "a")
    assert "checksum" in refusal("ts-corpus", "fetch", "m.toml", "b")
    server.shutdown(), server.server_close()
    assert [str(file) for file in empty_cache.rglob("*") if file.is_file()] == path.split()
    assert run("ts-corpus", "fetch", "m.toml", "a") == path and read(path.strip()) == CLEAN
    assert Path(run("ts-corpus", "fetch", "m.toml", "a", "--from", "site").strip()).exists()
    assert "checksum" in refusal("ts-corpus", "fetch", "m.toml", "b", "--from", "site")
    for manifest in ROOT.glob("corpora/*.toml"):
        assert "no file is called x" in refusal("ts-corpus", "fetch", manifest, "x")
