"""Fine-tuning mBART-50 and NLLB, on tiny random models."""

import json

import pytest
import torch
from support import refusal, run, write
from tiny_models import LANGUAGES, PAIRS, tiny

from translatish.core.batches import batch_of
from translatish.core.pretrained import open_pretrained
from translatish.core.search import Search, search

families = pytest.mark.parametrize("family", ["mbart", "nllb"])


@families
def test_loss_and_search_equal_those_of_transformers(family):
    model, tokenizer = tiny(family)
    network, pieces, _ = open_pretrained("tiny", *LANGUAGES[family], 0.0)
    sources = [pieces.encode(english) for english, _ in PAIRS[:4]]
    found = search(network.eval(), sources, Search(1, precision="float32"))
    for (english, hindi), source, (best,) in zip(PAIRS, sources, found, strict=False):
        given = tokenizer(english, text_target=hindi, return_tensors="pt")
        start = torch.tensor([[tokenizer.eos_token_id]])
        logits = model(
            **given, decoder_input_ids=torch.cat([start, given.labels[:, :-1]], 1)
        ).logits
        batch = batch_of([[(source, pieces.encode(hindi))]])
        assert torch.nn.functional.cross_entropy(network(batch), batch.labels).item() == (
            pytest.approx(
                torch.nn.functional.cross_entropy(logits[0, 1:], given.labels[0, 1:]).item()
            )
        )
        settings = {"decoder_start_token_id": 2, "forced_bos_token_id": int(given.labels[0, 0])}
        theirs = model.generate(given.input_ids, max_new_tokens=9, **settings)[0, 2:9].tolist()
        ours = [pieces.theirs[piece] for piece in best.pieces[:7]]
        assert ours == theirs[: len(ours)] and (best.ended or len(ours) == 7)


def test_mbart_is_fine_tuned_and_run():
    tiny("mbart")
    write("train.tsv", "".join(f"{english}\t{hindi}\n" for english, hindi in PAIRS))
    settings = "adapt data.train=train.tsv train.rate=0.01 train.epochs=30 train.batch_sentences=20"
    given = *settings.split(), "--from", "tiny", "-o", "run", "--threads", 1
    assert "no language called xx" in refusal("ts-train", *given, "target.language=xx")
    assert json.loads(run("ts-train", *given, "--json"))["kept"]["bleu"] > 70
    english = "".join(f"{english}\n" for english, _ in PAIRS[:20])
    lines = run("ts-translate", "--model", "run", "--threads", 1, stdin=english).splitlines()
    assert sum(line == pair[1] for line, pair in zip(lines, PAIRS, strict=False)) >= 14
