import re

from support import refusal, run, write

from corpora.samples.toy import toy_pairs

RECIPE = """
data = { train = "data/train.tsv", dev = "data/dev.tsv", test = "data/test.tsv" }
source = { kind = "word" }
target = { kind = "word", language = "ur" }
model = { architecture = "gru", embedding = 8, layers = 1, attention = "luong" }
train.epochs = 2
grid.model.hidden = [8, 16]
"""
PLOTS = """Sentence lengths, Frequent target words, Pairs left, Source lengths, Zipf, Coverage,
    bucketed batch, Parameters, Loss, Perplexity, Learning rate, Gradient norm, Leaderboard,
    BLEU by order, BLEU by length, Milliseconds, Error classes, distribution, Attention, Summary"""


def test_one_page_has_every_plot_and_loads_nothing():
    text = "".join(f"<script> {english}\t{urdu}\n" for english, urdu in toy_pairs("ur", 0))
    given = "--languages", "en", "ur", "--json", "funnel.json", "-o", "clean.tsv"
    run("ts-corpus", "clean", *given, stdin=text)
    run("ts-corpus", "split", "clean.tsv", "--out-dir", "data", "--json", "split.json")
    run("ts-train", write("toy.toml", RECIPE), "-o", "grid", "--threads", 1)
    page = run("ts-report", "clean.tsv", "funnel.json", "data", "grid", "grid/02", "--title", "<b>")
    captions = " ".join(re.findall(r"<figcaption>(.*?)<", page))
    assert [name for name in re.split(r",\s+", PLOTS) if name not in captions] == []
    assert "<bdi>ہے۔</bdi>" in page and "&lt;script&gt;" in page
    assert not re.search(r'<script|<b>|src=|href="[^#]|url\([^#]', page)
    assert "clean --json" in refusal("ts-report", "split.json")


def test_any_translations_can_be_reported():
    write("ref.hi", "यह मेरा घर है\nआज बहुत ठंड है\n")
    page = run("ts-report", "--reference", "ref.hi", stdin="यह मेरा घर है\nकुछ और\n")
    assert "कुछ और" in page and "hallucination" in page
