"""Summaries beside the peers', each at the same number of words."""

import re
import sys
import time
from collections.abc import Callable, Iterable
from itertools import islice
from types import SimpleNamespace

from bench.inputs import Inputs
from bench.race import run, table, words
from corpora.summary.data import records
from translatish.metrics.rouge import mean_rouge
from translatish.summary import Length, Summarizer

type Ranking = Callable[[list[str], int], Iterable[int]]  # for so many words, best first

_HOUR = 9000  # words of speech


class _Words:
    """sumy's own tokeniser would download NLTK's data."""

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[a-z']+", sentence.lower())


def _sumy(kind: type) -> Ranking:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.utils import get_stop_words

    def rank(sentences: list[str], limit: int) -> list[int]:
        summarizer, ranked = kind(Stemmer("english")), []
        summarizer.stop_words = get_stop_words("english")
        document = ObjectDocumentModel([Paragraph([Sentence(s, _Words()) for s in sentences])])
        summarizer(document, lambda infos: ranked.extend(info.order for info in infos) or infos)
        return ranked

    return rank


def _bert() -> Ranking:
    """With our own sentence encoder, which is far quicker than its default, BERT-large."""
    # Its BERT class names models that transformers has dropped, and is not needed here.
    sys.modules["summarizer.bert"] = SimpleNamespace(Summarizer=None, TransformerSummarizer=None)
    from summarizer.sbert import SBertSummarizer

    peer = SBertSummarizer("sentence-transformers/all-MiniLM-L6-v2")

    def rank(sentences: list[str], limit: int) -> list[int]:
        kept = [s for s in sentences if 40 < len(s) < 600] or sentences  # as its own splitter does
        count = -(-limit * len(kept) // sum(len(s.split()) for s in kept)) + 2
        return [*map(sentences.index, peer.cluster_runner(kept, num_sentences=count)[0])]

    return rank


def _scores(rank: Ranking, texts: list) -> str:
    """A summary is cut off at the limit, even inside a sentence."""
    rows = []
    for sentences, summary, limit in texts:
        chosen = (word for place in rank(sentences, limit) for word in sentences[place].split())
        rows.append((" ".join(islice(chosen, limit)), summary))
    return " / ".join(f"{100 * value:.2f}" for value in mean_rouge(rows))


def summaries(inputs: Inputs, rounds: int) -> None:
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer

    meetings, articles = (
        [*records(inputs.data / f"summary/{name}-test.jsonl.xz")] for name in ("qmsum", "cnn")
    )
    ours = Summarizer()
    both = {
        "ts-summarize": lambda sentences, limit: ours.choose(sentences, Length(words=limit)),
        "Lead": lambda sentences, _: range(len(sentences)),
    }
    peers = {"TextRank": _sumy(TextRankSummarizer), "LexRank": _sumy(LexRankSummarizer)}
    peers["bert-extractive-summarizer"] = _bert()
    rows = (
        [name, _scores(rank, meetings), _scores(rank, articles) if name in both else ""]
        for name, rank in (both | peers).items()
    )
    table("ROUGE-1 / 2 / L", ["", "QMSum, 100 words", "CNN, at Lead-3's length"], rows)


def summary_speed(inputs: Inputs, rounds: int) -> None:
    sentences, count = [], 0
    for english, _ in inputs.pairs(2000):
        if (count := count + len(english.split())) <= _HOUR:
            sentences.append(english)
    command = run(words("ts-summarize", inputs.lines("hour.txt", sentences)))
    ours, peer, seconds = Summarizer(), _bert(), []
    for work in (lambda: ours.choose(sentences), lambda: peer(sentences, 300)):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    heads = ["The command", "Ours, once loaded", "bert-extractive-summarizer, once loaded"]
    table("Seconds for an hour's words", heads, [[f"{s:.2f}" for s in (command.seconds, *seconds)]])
