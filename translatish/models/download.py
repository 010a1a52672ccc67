"""Fetching models and corpora from their makers."""

import hashlib
import os
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

from translatish.bars import tqdm

_DAY = 86_400  # seconds

WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")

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


def download_whisper(name: str, target: Path, scratch: Path) -> None:
    set_up_hub()
    from huggingface_hub import hf_hub_download

    from translatish.models.convert_whisper import convert_whisper

    for file in WHISPER_FILES:
        hf_hub_download(name, file, local_dir=scratch)
    convert_whisper(scratch, target)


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
