"""mBART-50 and its kin, from transformers, behind the core's interfaces. Needs the hub extra."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from translatish.core.batches import Batch
from translatish.core.network import Decoding, Network, followed, kept
from translatish.errors import InputError, needing
from translatish.models.download import safe_revision, set_up_hub
from translatish.models.vocabulary import EOS, PAD, UNK, Vocabulary

set_up_hub()
with needing("hub"):
    import transformers

_FAMILIES = "mbart", "m2m_100"


def open_pretrained(
    name: str | Path, source: str, target: str, dropout: float, weights: bool = True
) -> tuple[Network, Vocabulary, Vocabulary]:
    """From a hub name or a folder. It runs none of the folder's code, and loads no pickle."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safe: dict[str, Any] = {"trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, dropout=dropout, **safe)
        if config.model_type not in _FAMILIES:
            raise ValueError(f"a {config.model_type} model, not one of the mBART-50 or NLLB kind")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, **safe)
        tokenizer.src_lang, tokenizer.tgt_lang = (_code(tokenizer, x) for x in (source, target))
        if tokenizer("").input_ids[1:] != [tokenizer.eos_token_id]:
            raise ValueError("its tokenizer does not put the language first, as mBART-50's does")
        kind: Any = transformers.AutoModelForSeq2SeqLM
        if weights:
            safe["revision"] = "main" if Path(name).is_dir() else safe_revision(str(name))
            model = kind.from_pretrained(name, config=config, use_safetensors=True, **safe)
        else:
            model = kind.from_config(config, **safe)
    except (OSError, ValueError) as error:
        raise InputError(name, str(error).partition("\n")[0]) from error
    vocabulary = _Pieces(tokenizer, config)
    return _Pretrained(model.float(), tokenizer, vocabulary.theirs), vocabulary, vocabulary


def _code(tokenizer: Any, language: str) -> str:
    """`hi` stands for hi_IN. NLLB's codes must be given in full."""
    for token in tokenizer.all_special_tokens:
        if language in (token, token.partition("_")[0]):
            return str(token)
    raise ValueError(f"it has no language called {language}")


class _Pieces(Vocabulary):
    """Their ids, but with the special ones swapped into the places that ours have."""

    def __init__(self, tokenizer: Any, config: Any) -> None:
        self._tokenizer, self._config = tokenizer, config
        self.theirs = ids = list(range(config.vocab_size))
        for ours, name in (PAD, "pad"), (UNK, "unk"), (EOS, "eos"):
            at = ids.index(getattr(tokenizer, f"{name}_token_id"))
            ids[ours], ids[at] = ids[at], ids[ours]
        self._ours = {theirs: ours for ours, theirs in enumerate(ids) if theirs != ours}

    def __len__(self) -> int:
        return len(self.theirs)

    def encode(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        return [self._ours.get(id, id) for id in ids]

    def decode(self, ids: Sequence[int]) -> str:
        theirs = [self.theirs[id] for id in ids]
        return str(self._tokenizer.decode(theirs, skip_special_tokens=True))

    def names(self, ids: Sequence[int]) -> list[str]:
        return list(self._tokenizer.convert_ids_to_tokens([self.theirs[id] for id in ids]))

    def save(self, stem: Path) -> Path:
        for part in self._tokenizer, self._config:
            part.save_pretrained(folder := stem.with_name("hub"))
        return folder


class _Pretrained(Network):
    """A language's code stands where our sentences have <s>, and </s> starts the decoder."""

    def __init__(self, model: Any, tokenizer: Any, theirs: list[int]) -> None:
        super().__init__()
        self.inner, self.longest = model, min(1000, model.config.max_position_embeddings - 2)
        self.theirs = torch.nn.Buffer(torch.tensor(theirs), persistent=False)
        self.output_bias = torch.nn.Parameter(
            getattr(model, "final_logits_bias", torch.zeros(len(theirs))).flatten().clone()
        )
        self._codes = tokenizer.convert_tokens_to_ids([tokenizer.src_lang, tokenizer.tgt_lang])
        model.get_encoder().layerdrop = model.get_decoder().layerdrop = 0  # all ranks train all

    def component(self, parameter: str) -> str:
        found = [part for part in ("encoder", "decoder", "output") if part in parameter]
        return found[0] if found and "embed_tokens" not in parameter else "embedding"

    def encode(self, source: Tensor) -> dict[str, Tensor]:
        tokens, mask = self.theirs[source], source != PAD
        tokens[:, 0] = self._codes[0]
        memory = self.inner.get_encoder()(input_ids=tokens, attention_mask=mask).last_hidden_state
        return {"encoder_hidden_states": memory, "encoder_attention_mask": mask}

    def opened(self, target: Tensor) -> Tensor:
        first = target.new_tensor([[self.theirs[EOS], self._codes[1]]]).expand(len(target), -1)
        return torch.cat([first, self.theirs[target[:, 1:]]], dim=1)

    def states(self, batch: Batch) -> Tensor:
        given = {"input_ids": self.opened(batch.target), **self.encode(batch.source)}
        return self.inner.get_decoder()(**given, use_cache=False).last_hidden_state[:, 1:]

    def logits(self, states: Tensor) -> Tensor:
        return (self.inner.lm_head(states) + self.output_bias).index_select(-1, self.theirs)

    def begin(self, source: Tensor, beam: int, steps: int) -> Decoding:
        return _Steps(self, source, beam)


class _Steps:
    def __init__(self, network: _Pretrained, source: Tensor, beam: int) -> None:
        self._network, self._beam = network, beam
        self._cache: Any = None
        self._memory = {n: t.repeat_interleave(beam, 0) for n, t in network.encode(source).items()}

    def step(self, tokens: Tensor) -> Tensor:
        network, column = self._network, tokens.reshape(-1, 1)
        given = network.opened(column) if self._cache is None else network.theirs[column]
        result = network.inner.get_decoder()(
            input_ids=given, cache=self._cache, use_cache=True, **self._memory
        )
        self._cache = result.cache
        return network.logits(result.last_hidden_state[:, -1]).unflatten(0, tokens.shape)

    def follow(self, parents: Tensor) -> None:
        self._cache.self_attention_cache.reorder_cache(followed(parents))

    def keep(self, rows: Tensor) -> None:
        self._cache.reorder_cache(indices := kept(rows, self._beam))
        self._memory = {name: part[indices] for name, part in self._memory.items()}
