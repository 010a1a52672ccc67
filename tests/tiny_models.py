"""Tiny random translators of each family, saved as transformers saves them."""

import json
import warnings
from pathlib import Path

import sentencepiece
import torch
import transformers

from corpora.samples.toy import toy_pairs

PAIRS = toy_pairs("hi", "train")
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
LANGUAGES = {
    "mbart": ("en_XX", "hi_IN"),
    "mbart25": ("en_XX", "hi_IN"),
    "nllb": ("eng_Latn", "hin_Deva"),
    "m2m": ("en", "hi"),
    "marian": ("en", "hi"),
}


def tiny(family, spread=0.15):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    with warnings.catch_warnings(action="ignore"):
        tokenizer = _tokenizer(family)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    sizes = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sizes.items()}
    sizes |= {"vocab_size": max(tokenizer.get_vocab().values()) + 1, "d_model": 48}
    kind = transformers.MBartConfig if "mbart" in family else transformers.M2M100Config
    if family == "m2m":
        sizes["vocab_size"] += len(tokenizer.lang_token_to_id) + tokenizer.num_madeup_words
    if family == "marian":
        kind, pad = transformers.MarianConfig, tokenizer.pad_token_id
        sizes |= {"pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": 0}
        sizes |= {"activation_function": "swish", "scale_embedding": True}
    model = transformers.AutoModelForSeq2SeqLM.from_config(kind(init_std=spread, **sizes)).eval()
    model.save_pretrained("tiny")
    tokenizer.save_pretrained("tiny")
    tokenizer.src_lang, tokenizer.tgt_lang = LANGUAGES[family]
    return model, tokenizer


def _tokenizer(family):
    words = sorted({f"▁{word}" for pair in PAIRS for word in " ".join(pair).split()})
    if "mbart" in family:
        kind = transformers.MBart50Tokenizer if family == "mbart" else transformers.MBartTokenizer
        special = ["<unk>", "<s>", "</s>"] if family == "mbart" else SPECIAL
        return kind(vocab=[(word, -1.0) for word in special + words])
    if family == "nllb":
        letters = SPECIAL + sorted(set("".join(words)))
        return transformers.NllbTokenizer(vocab={c: n for n, c in enumerate(letters)}, merges=[])
    pieces = set()
    for name, sides in {"source": [0], "target": [1], "both": [0, 1]}.items():
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(pair[side] for pair in PAIRS for side in sides),
            model_prefix=name,
            vocab_size=90,
            hard_vocab_limit=False,
            minloglevel=2,
        )
        cutter = sentencepiece.SentencePieceProcessor(f"{name}.model")
        pieces |= {*cutter.id_to_piece([*range(3, len(cutter))])}
    order = [*SPECIAL, *sorted(pieces)]
    order = order if family == "m2m" else [*order[2:], "<pad>"]
    Path("vocab.json").write_text(json.dumps({piece: n for n, piece in enumerate(order)}))
    if family == "m2m":
        return transformers.M2M100Tokenizer("vocab.json", "both.model")
    files = "source.model", "target.model", "vocab.json"
    return transformers.MarianTokenizer(*files, source_lang="en", target_lang="hi")
