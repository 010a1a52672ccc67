"""Fetching models and corpora from their makers."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from translatish.bars import tqdm
from translatish.models import catalogue

_DAY = 86_400  # seconds

WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
CTRANSLATE2_FILES = (
    "model.bin",
    *(
        f"{side}_vocabulary.{kind}"
        for side in ("shared", "source", "target")
        for kind in ("json", "txt")
    ),
)
TOKENIZER_FILES = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "vocab.json"),
    *("source.spm", "target.spm", "sentencepiece.bpe.model"),
)
_WEIGHTS, _INDEX, _BOT = "model.safetensors", "model.safetensors.index.json", "SFconvertbot"
_QUANTISED = "onnx/model_quantized.onnx"

SILERO_RELEASE = "silero-vad==6.3"
SILERO_SHA256 = "4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90"
SILERO_MEMBER = "silero_vad/data/silero_vad_16k_sequence.onnx"

VOSK_URL = "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip"
VOSK_SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"


def set_up_hub() -> None:
    """Before huggingface_hub is imported."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", str(int(not sys.stderr.isatty())))
    # Mirrors are often given a timeout of years, which overflows the wait for a connection.
    if int(os.environ.get("HF_HUB_ETAG_TIMEOUT") or 0) > _DAY:
        os.environ["HF_HUB_ETAG_TIMEOUT"] = str(_DAY)


def download_from_hub(name: str, target: Path, scratch: Path) -> None:
    """A Whisper or a translator, as its config says."""
    set_up_hub()
    from huggingface_hub import file_exists, hf_hub_download

    config = json.loads(Path(hf_hub_download(name, "config.json", local_dir=scratch)).read_bytes())
    if config.get("model_type") == "whisper":
        from translatish.models.convert_whisper import convert_whisper

        for file in WHISPER_FILES:
            hf_hub_download(name, file, local_dir=scratch)
        return convert_whisper(scratch, target)
    if file_exists(name, "model.bin"):
        for file in ("config.json", *_fetched(name, CTRANSLATE2_FILES + TOKENIZER_FILES, scratch)):
            (scratch / file).move_into(target)
        return None
    from translatish.models.convert_foreign import check_family, convert_foreign

    check_family(config.get("model_type"))
    revision = safe_revision(name)
    _fetched(name, TOKENIZER_FILES, scratch)
    if _INDEX in _fetched(name, (_WEIGHTS, _INDEX), scratch, revision):
        _fetched(
            name,
            {*json.loads((scratch / _INDEX).read_bytes())["weight_map"].values()},
            scratch,
            revision,
        )
    return convert_foreign(scratch, target)


def safe_revision(name: str) -> str:
    """One with safetensors weights. For older models, only the hub's own bot has made them."""
    from huggingface_hub import file_exists, get_repo_discussions

    if file_exists(name, _WEIGHTS) or file_exists(name, _INDEX):
        return "main"
    for request in get_repo_discussions(name, author=_BOT, discussion_type="pull_request"):
        if request.author == _BOT and request.git_reference:
            return request.git_reference
    raise ValueError("its weights are only a pickle, which can run code")


def _fetched(name: str, files: Iterable[str], folder: Path, revision: str = "main") -> list[str]:
    """Those of `files` that the model has."""
    from huggingface_hub import file_exists, hf_hub_download

    present = [file for file in files if file_exists(name, file, revision=revision)]
    for file in present:
        hf_hub_download(name, file, revision=revision, local_dir=folder)
    return present


def download_silero(target: Path, scratch: Path) -> None:
    # Silero publishes the weights in a wheel that would pull in torch if it were installed.
    # pip fetches it, and so honours the user's package index and proxy.
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    subprocess.run(
        [*pip, "--no-input", "--retries=1", "--dest", str(scratch), SILERO_RELEASE],
        check=True,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr if sys.stderr.isatty() else subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    with _verified(next(scratch.glob("*.whl")), SILERO_SHA256) as wheel:
        (target / "model.onnx").write_bytes(wheel.read(SILERO_MEMBER))


def download_vosk(target: Path, scratch: Path) -> None:
    download(VOSK_URL, archive := scratch / "model.zip")
    with _verified(archive, VOSK_SHA256) as packed:
        packed.extractall(scratch / "unpacked")
    for part in (scratch / "unpacked").glob("*/*"):
        part.move_into(target)


def download_encoder(target: Path, scratch: Path) -> None:
    for file in _each(catalogue.SENTENCE_ENCODER, scratch, "tokenizer.json", _QUANTISED):
        file.move_into(target)


def download_voices(target: Path, scratch: Path) -> None:
    names = [f"voices/{name}.bin" for name in catalogue.VOICE_NAMES if name != "espeak"]
    for file in _each(catalogue.SPEAKER, scratch, *names):
        file.move_into(target)


def download_kokoro(target: Path, scratch: Path) -> None:
    """The graph is cut in two, where each phoneme's length is known."""
    import onnx

    vocabulary, graph = _each(catalogue.SPEAKER, scratch, "tokenizer.json", "onnx/model.onnx")
    vocabulary.move_into(target)
    model = onnx.load(graph)
    divide = next(node for node in model.graph.node if "speed" in node.input)
    rounded = next(node for node in model.graph.node if divide.output[0] in node.input)
    rounded.input[0], lengths = "frames", divide.input[0]
    shape: Any = onnx.TensorProto.FLOAT, [1, "sequence_length"]
    model.graph.input.append(onnx.helper.make_tensor_value_info("frames", *shape))
    model.graph.value_info.append(onnx.helper.make_tensor_value_info(lengths, *shape))
    parts, given = onnx.utils.Extractor(model), ["input_ids", "style"]
    onnx.save(parts.extract_model(given, [lengths]), target / "timing.onnx")
    onnx.save(parts.extract_model([*given, "frames"], ["waveform"]), target / "sound.onnx")


SPECIAL = {
    catalogue.VOICE_DETECTOR: download_silero,
    catalogue.LIVE_RECOGNISER: download_vosk,
    catalogue.SENTENCE_ENCODER: download_encoder,
    catalogue.SPEAKER: download_kokoro,
    catalogue.VOICES: download_voices,
}


def _each(name: str, folder: Path, *files: str) -> list[Path]:
    set_up_hub()
    from huggingface_hub import hf_hub_download

    return [Path(hf_hub_download(name, file, local_dir=folder)) for file in files]


def download(address: str, path: Path) -> None:
    with (
        urllib.request.urlopen(address, timeout=60) as response,
        tqdm.wrapattr(response, "read", response.length, leave=False, disable=None) as source,
        path.open("wb") as file,
    ):
        shutil.copyfileobj(source, file)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _verified(archive: Path, wanted: str) -> zipfile.ZipFile:
    if sha256(archive) != wanted:
        raise ValueError("the download has the wrong checksum")
    return zipfile.ZipFile(archive)
