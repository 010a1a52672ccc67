"""English-only sentences for the teacher to translate, from the sources in english.json."""

import html
import json
import lzma
import re
import subprocess
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from translatish.text import split_sentences

_PARAGRAPH = re.compile(r"<(para|meaning|item)\b[^>]*>(.*?)</\1>", re.DOTALL)
_SENTENCE = re.compile(r"\"?[A-Z][A-Za-z0-9 ,.;:'\"()%$£°/?!-]{10,330}[.?!]\"?")
_SPACED = re.compile(r" (?=[,.?!']|n't)|(?<=\w) (?=- \w)|(?<=\w -) ")
PLAIN = str.maketrans("“”‘’–", "\"\"''-") | {ord("—"): " - "}


def english_sentences(clones: Path) -> Iterator[str]:
    """`clones` holds a git repository named OWNER+NAME for each source; missing ones are cloned."""
    for source in json.loads(Path(__file__).with_name("english.json").read_bytes()):
        clone = clones / source["repo"].replace("/", "+")
        if not clone.exists():
            address = f"https://github.com/{source['repo']}"
            subprocess.run(["git", "clone", "--bare", address, clone], check=True)
        command = ["git", "-C", clone, "archive", source["commit"], source["path"]]
        archive = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            for member in filter(tarfile.TarInfo.isfile, files):
                text = files.extractfile(member).read().decode(errors="replace")
                for passage in _passages(Path(member.name).suffix, text):
                    yield from sentences(passage)


def summary_sentences(folder: Path) -> Iterator[str]:
    """The training halves of the news and meeting sets that summaries are tuned on."""
    for name in ("cnn", "qmsum"):
        with lzma.open(folder / f"{name}-train.jsonl.xz") as lines:
            for record in map(json.loads, lines):
                for passage in record.get("sentences") or [record["article"]]:
                    yield from sentences(_SPACED.sub("", passage) if name == "qmsum" else passage)


def sentences(passage: str) -> Iterator[str]:
    for words in split_sentences(passage.translate(PLAIN).split()):
        if len(words) > 3 and _SENTENCE.fullmatch(sentence := " ".join(words)):
            yield sentence


def _passages(suffix: str, text: str) -> list[str]:
    if suffix != ".cnxml":
        return re.split(r"[\t\n]|<::::>", text)
    # A formula or cross-reference leaves a mark that no kept sentence may hold.
    text = re.sub(r"<m:math.*?</m:math>|<link[^>]*/>|<su[bp]>", "¤", text, flags=re.DOTALL)
    text = re.sub(r"<(title|footnote)\b.*?</\1>", " ", text, flags=re.DOTALL)
    return [html.unescape(re.sub(r"<[^>]*>", "", body)) for _, body in _PARAGRAPH.findall(text)]
