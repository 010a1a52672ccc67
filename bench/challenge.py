"""python -m bench.challenge [-v]: the share of the challenge sentences whose properties hold."""

import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

import regex

from translatish.translate import Translator

SETS = Path(__file__).parent.parent / "corpora/challenge"
_FAMILIAR = r"(?<![\u0900-\u0963])(?:तुम|तू |तेर[ाीे] |तुझ)|(?:करो|[ाआ]ओ|(?<!ह)ोग[ेी]|ते हो|रहे हो)[।?!]"


def faults(english: str, wanted: str, hindi: str) -> list[str]:
    """The patterns that do not hold. Nukta dots under क to फ are optional in Hindi."""

    def plain(text: str) -> str:
        return re.sub("(?<![डढ])़\\??", "", unicodedata.normalize("NFC", text))

    patterns = [*wanted.split(), f"!{_FAMILIAR}", "![a-z]{3}"]
    patterns += [rf"(?<!\d){re.escape(n)}(?!\d)" for n in re.findall(r"\d+(?:[.,]\d+)*", english)]
    patterns += [r"\?$"] * english.endswith("?")
    return [
        pattern
        for pattern in patterns
        if bool(regex.search(plain(pattern.removeprefix("!")), plain(hindi))) == (pattern[0] == "!")
    ]


def challenge(name: str, verbose: bool = False, **settings: object) -> dict[str, list[bool]]:
    """Whether each sentence passed, by kind."""
    rows = [line.split("\t") for line in (SETS / f"{name}.tsv").read_text("utf-8").splitlines()]
    passed = defaultdict(list)
    for speaker in None, "female", "male":
        chosen = [row for row in rows if (row[0] if row[0].endswith("male") else None) == speaker]
        voice = {} if settings.get("unchecked") else {"speaker": speaker}
        answers = Translator(**settings, **voice).best([english for _, english, _ in chosen])
        for (kind, english, wanted), hindi in zip(chosen, answers, strict=True):
            passed["speaker" if speaker else kind].append(
                not (bad := faults(english, wanted, hindi))
            )
            if verbose and bad:
                print(english, hindi, *bad, sep="\t")
    return passed


if __name__ == "__main__":
    for path in sorted(SETS.glob("*.tsv")):
        results = challenge(path.stem, "-v" in sys.argv)
        results["all"] = [result for kind in results.values() for result in kind]
        print(path.stem, *(f"{kind} {sum(r)}/{len(r)}" for kind, r in results.items()), sep=", ")
