"""The words that Whisper is told to expect."""

from collections.abc import Sequence
from typing import NamedTuple

from translatish.errors import TranslatishError
from translatish.speech.tokens import Tokens

_MOST = 200  # tokens


class Hints(NamedTuple):
    prompt: str = ""
    terms: Sequence[str] = ()

    def encode(self, tokens: Tokens) -> list[int]:
        """The prompt, and as many terms as fit: names first, and then the hardest to spell."""
        prompt = tokens.encode(f" {self.prompt.strip()}") if self.prompt.strip() else []
        if len(prompt) > _MOST:
            raise TranslatishError(f"--prompt has {len(prompt)} tokens; {_MOST} fit")
        spelt = {term: tokens.encode(f" {term},") for term in self.terms}
        chosen: list[int] = []
        for term in sorted(spelt, key=lambda t: (t.islower(), -len(spelt[t]) / len(t.split()))):
            if len(prompt) + len(chosen) + len(spelt[term]) <= _MOST:
                chosen += spelt[term]
        return [*chosen[:-1], *tokens.encode("."), *prompt] if chosen else prompt
