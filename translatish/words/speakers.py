"""Each speaker's takes and model, in the user's data folder. Takes are only ever added."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from urllib.parse import quote, unquote
from uuid import uuid7

from filelock import FileLock

from translatish.errors import InputError, TranslatishError
from translatish.files import data_dir, replacing, write_text
from translatish.media.decode import Samples, Sound
from translatish.media.wav import write_wav
from translatish.words.endpoints import fault_of
from translatish.words.model import FILE, WordModel
from translatish.words.takes import listed, plain_word

_LIST = "takes.tsv"
_LONGEST_NAME = 25  # characters; each may take nine in a folder's name


def speaker_names() -> list[str]:
    return sorted(unquote(path.parent.name) for path in data_dir("speakers").glob(f"*/{FILE}"))


class Enrolment:
    def __init__(self, speaker: str) -> None:
        self._name = plain_word(speaker).casefold()
        folder = quote(self._name, safe=" ").replace(".", "%2E")
        if not 0 < len(self._name) <= _LONGEST_NAME or len(folder) > 250:
            raise TranslatishError(f"a speaker's name has from 1 to {_LONGEST_NAME} characters")
        self.folder = data_dir("speakers", folder)

    def model(self) -> WordModel:
        if not (self.folder / FILE).exists():
            raise TranslatishError(f"{self._name} is not enrolled; see `ts-words enrol`")
        return WordModel.load(self.folder)

    def add(self, take: Samples, word: str) -> None:
        if not (word := plain_word(word)) or '"' in word:
            raise TranslatishError("a word cannot be empty, or hold a double quote")
        if fault := fault_of(take):
            raise InputError("the take", fault)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self.folder / (name := f"{uuid7()}.wav")) as draft, draft.open("wb") as file:
            write_wav(Sound(0, iter([take])), file)
        with self._lock():
            earlier = path.read_text("utf-8") if (path := self.folder / _LIST).exists() else ""
            write_text(path, [earlier, f"{name}\t{word}\n"])

    def train(self, method: str = "gaussian") -> WordModel:
        """From all of the speaker's takes, old and new."""
        with self._lock():
            model = WordModel.train(listed([self.folder / _LIST], home=self.folder), method)
            model.save(self.folder)
        return model

    def record(
        self,
        words: Sequence[str],
        count: int,
        takes: Iterator[Samples],
        tell: Callable[[str], None],
    ) -> Path:
        """Asks for each take until it is a good one. Each is saved as it comes."""
        for word, number in product(words, range(1, count + 1)):
            tell(f"Say {word} ({number} of {count})")
            while (take := next(takes, None)) is not None and (fault := fault_of(take)):
                tell(f"Once more: {fault}")
            if take is None:
                raise TranslatishError(f"the sound ended before take {number} of {word}")
            self.add(take, word)
            if number == count:  # so that stopping early leaves a model of the words so far
                self.train()
        return self.folder

    def _lock(self) -> FileLock:
        return FileLock(self.folder / ".lock")
