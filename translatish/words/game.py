"""The game: a spoken word finds its card."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial

from translatish.errors import InputError, TranslatishError
from translatish.media.decode import Samples
from translatish.media.devices import play
from translatish.words.decks import Card
from translatish.words.endpoints import fault_of
from translatish.words.speakers import Enrolment


class Game:
    """An enrolled speaker's own model is asked first. Whisper needs no enrolment."""

    def __init__(self, deck: Mapping[str, Card], speaker: str | None = None) -> None:
        self._deck, self._listeners = deck, list[Callable[[Samples], str]]()
        own = Enrolment(speaker).model() if speaker else None
        if own:
            self._listeners.append(own.recognize)
        if not own or deck.keys() - {word.casefold() for word in own.words}:
            from translatish.speech import Chooser

            self._listeners.append(Chooser([*deck]).recognize)

    def answer(self, take: Samples) -> Card | None:
        """A take that is silent or clipped, and was not understood, is an error that says so."""
        cards = (self._deck.get(listen(take).casefold()) for listen in self._listeners)
        if not (card := next(filter(None, cards), None)) and (fault := fault_of(take)):
            raise InputError("the take", fault)
        return card

    def play(self, takes: Iterable[Samples], say: Callable[[str], None] | None) -> Iterator[str]:
        """What to print. If there proves to be no voice or loudspeaker, it goes on in silence."""
        yield f"Say one of these: {', '.join(card.word for card in self._deck.values())}\n"
        for take in takes:
            try:
                card = self.answer(take)
                yield str(card or "फिर से बोलिए। Please say it again.\n")
            except InputError as error:
                yield f"फिर से बोलिए। Once more: {error.cause}.\n"
                continue
            try:
                if card and say:
                    say(card.hindi)
            except TranslatishError as error:
                say = None
                yield f"No sound: {error}\n"


def announcer(voice: str) -> Callable[[str], None]:
    """Says a text through the loudspeaker."""
    from translatish.voice import Speaker

    speaker = cache(partial(Speaker, voice))
    return lambda text: play([*speaker().speak([text])], Speaker.rate)
