"""Invariants of the networks, the batches, the loss and the search."""

import random
from itertools import islice, product

import ctranslate2
import pytest
import torch
from support import run

from translatish.core.batches import ROW, Buckets, Stream, batch_of
from translatish.core.devices import Team
from translatish.core.loss import backward, measure
from translatish.core.model import Model, build
from translatish.core.network import Dropout
from translatish.core.search import Search, search
from translatish.core.settings import Schedule, Shape
from translatish.core.trainer import Trainer
from translatish.models import store
from translatish.models.vocabulary import BOS, EOS, PAD

SHAPES = {
    "rnn": Shape("rnn", 8, 12, layers=1),
    "gru": Shape("gru", 8, 12, bidirectional=True, attention="bahdanau"),
    "lstm": Shape("lstm", 8, 12, layers=3, bidirectional=True, attention="luong"),
    "lstm-bahdanau": Shape("lstm", 8, 12, attention="bahdanau"),
    "bytenet": Shape("bytenet", 8, 12, layers=3),
    "plain-convolutions": Shape("bytenet", 8, 12, kernel=4, dilation=False),
    "transformer": Shape("transformer", 16, 24, heads=2),
}
SENTENCES = ["Water boils at 100 degrees.", "Thank you.", "Where is the railway station?"]
every_shape = pytest.mark.parametrize("name", SHAPES)


@pytest.fixture(autouse=True)
def _repeatable():
    torch.set_num_threads(1)
    torch.manual_seed(0)


def copies(dice, longest=6):
    while True:
        source = dice.choices(range(EOS + 1, 12), k=dice.randint(1, longest))
        yield source, source


def some(count, seed=0):
    return list(islice(copies(random.Random(seed)), count))


def forced(network, source, target):
    """The log-probability of each piece of the target, and of its end."""
    batch = batch_of([[(source, target)]])
    return network(batch).log_softmax(dim=-1).gather(1, batch.labels[:, None])[:, 0]


@every_shape
def test_padding_and_later_pieces_change_nothing(name):
    network, pairs = build(SHAPES[name], 12, 12).eval(), some(30)
    together = network(batch_of([[pair] for pair in pairs]))
    alone = torch.cat([network(batch_of([[pair]])) for pair in pairs])
    assert torch.allclose(together, alone, atol=1e-5)
    few = network(batch_of([[pair] for pair in pairs[:4]]))  # too few lengths for packing
    assert torch.allclose(few, alone[: len(few)], atol=1e-5)
    short, long = (forced(network, [5, 6], target) for target in ([7, 8], [7, 8, 9, 4]))
    assert torch.allclose(short[:2], long[:2], atol=1e-5)


@every_shape
@pytest.mark.parametrize("beam", [1, 4])
def test_search_agrees_with_teacher_forcing_in_any_batch(name, beam):
    network, sources = build(SHAPES[name], 12, 12).eval(), [source for source, _ in some(8)]
    logits, lean = network.logits, torch.zeros(12).index_fill(0, torch.tensor([PAD]), -99)
    network.logits = lambda states: logits(states) + lean
    how = Search(beam, beam, length_penalty=0.7, precision="float32")
    for source, found in zip(sources, search(network, sources, how), strict=True):
        assert [h.pieces for h in found] == [h.pieces for h in search(network, [source], how)[0]]
        assert len({(tuple(h.pieces), h.ended) for h in found}) == beam
        ranks = [h.log_probability / (len(h.pieces) + h.ended) ** 0.7 for h in found]
        assert ranks == pytest.approx(sorted(ranks, reverse=True))
        for pieces, score, ended in found:
            wanted = forced(network, source, pieces)[: len(pieces) + ended].sum().item()
            assert score == pytest.approx(wanted, abs=1e-3)


def test_a_wide_beam_finds_the_likeliest_output():
    network = build(SHAPES["lstm"], 12, 6).eval()
    network.output.bias.data[[PAD, BOS, EOS]] = torch.tensor([-99, -99, -1.0])
    targets = [list(t) for size in range(4) for t in product([1, 4, 5], repeat=size)]
    best = sorted(targets, key=lambda target: -forced(network, [7], target).sum().item())[:3]
    found = search(network, [[7]], Search(60, 3, length_penalty=0, precision="float32"))
    assert [hypothesis.pieces for hypothesis in found[0]] == best


@pytest.mark.parametrize("taught", [None, torch.linspace(-2, 2, 35).view(5, 7)])
def test_the_gradient_is_that_of_smoothed_cross_entropy(taught):
    logits, labels = torch.randn(5, 7, requires_grad=True), torch.tensor([1, 6, 0, 3, 3])
    loss = torch.nn.functional.cross_entropy(logits, labels, label_smoothing=0.1)
    if taught is not None:
        loss = loss / 4 + 3 / 4 * torch.nn.functional.cross_entropy(logits, taught.softmax(dim=-1))
    (wanted,) = torch.autograd.grad(loss, logits)
    backward(logits, labels, 0.1, taught, len(labels))
    assert torch.allclose(logits.grad, wanted, atol=1e-6)


def test_the_smoothed_loss_is_a_divergence():
    network, batch = build(SHAPES["rnn"], 12, 12).eval(), batch_of([[pair] for pair in some(5)])
    wanted = torch.nn.functional.one_hot(batch.labels, 12) * 0.9 + 0.1 / 12
    logs = network(batch).log_softmax(dim=-1)
    divergence = torch.nn.functional.kl_div(logs, wanted, reduction="batchmean")
    assert measure(network, [batch], 0.1)[1] == pytest.approx(divergence.item(), abs=1e-5)


def test_dropout_drops_its_share_and_keeps_the_mean():
    dropped = Dropout(0.3)(torch.ones(999, 201))
    assert (dropped == 0).float().mean() == pytest.approx(0.3, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("processes", [1, 3])
def test_an_epoch_of_buckets_has_every_pair(processes):
    pairs = [([n] * (n % 17 + 1), [n] * (n % 11 + 1)) for n in range(10, 400)]
    feeds = [Buckets(pairs, 200, None, 1, (rank, processes)) for rank in range(processes)]
    batches = [batch for feed in feeds for batch in feed.epoch(2)]
    assert {n for batch in batches for n in batch.source[:, 1].tolist()} == set(range(10, 400))
    assert len(batches) < len(feeds[0].groups(2)) + processes
    assert all(batch.source.numel() <= 200 for batch in batches)
    assert feeds[0].groups(2) != feeds[0].groups(3)


def test_packed_pairs_stay_whole_and_do_not_see_each_other():
    network = build(SHAPES["transformer"], 12, 12).eval()
    (batch,) = islice(Stream(copies, 2, "seed", 0), 1)
    assert batch.source.shape == (2, ROW) and len(batch.labels) > ROW
    pairs = [
        (row[numbers == n][1:-1].tolist(),) * 2
        for row, numbers in zip(batch.source, batch.source_pairs, strict=True)
        for n in range(1, numbers.max() + 1)
    ]
    assert torch.allclose(network(batch), network(batch_of([[p] for p in pairs])), atol=1e-4)


def test_a_student_learns_from_a_teacher_on_an_endless_stream(tmp_path):
    def trained(name, teacher):
        (folder := tmp_path / name).mkdir()
        network = build(Shape("transformer", 32, 64, layers=1, heads=2), 12, 12)
        schedule = Schedule("muon", 1e-2, warmup=10, precision="float32")
        trainer = Trainer(network, schedule, Team(torch.device("cpu")), folder, teacher)
        dev = [batch_of([[pair] for pair in some(5)])]
        assert len([*islice(trainer.run(Stream(copies, 2, name, 0), dev), 200)]) == 200
        return network.eval()

    student, sources = trained("student", trained("teacher", None)), [s for s, _ in some(50, 1)]
    found = [best.pieces for (best,) in search(student, sources, Search(3))]
    assert sum(map(list.__eq__, found, sources, strict=True)) >= 45


def test_the_bundled_model_exports_with_the_same_log_probabilities():
    model = Model.load(store.translator("en-hi"))
    run("ts-models", "export", "en-hi", "exported", "--precision", "float32")
    hindi = model.translate(SENTENCES, 4)
    assert "धन्यवाद" in hindi[1]
    sources, targets = [*map(model.read, SENTENCES)], [*map(model.target.encode, hindi)]
    theirs = ctranslate2.Translator("exported").score_batch(
        [*map(model.source.names, sources)], [*map(model.target.names, targets)]
    )
    for source, target, scored in zip(sources, targets, theirs, strict=True):
        ours = forced(model.network, source, target).tolist()
        assert scored.log_probs == pytest.approx(ours, abs=1e-3)


def test_random_batches_mix_lengths_and_hold_each_pair_once():
    pairs = some(200)
    groups = Buckets(pairs, 80, by_length=False).groups(1)
    assert sorted(index for group in groups for index in group) == [*range(200)]
    assert {len(group) for group in groups} == {10}
    assert all(len({len(pairs[index][0]) for index in group}) > 2 for group in groups)
