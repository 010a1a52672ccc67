"""The routes under /api/game. A take is any sound file, sent as the body."""

from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from translatish.media.clips import Clip
from translatish.media.decode import Samples, Sound
from translatish.media.wav import write_wav
from translatish.voice import Speaker
from translatish.web.bodies import whole
from translatish.words.decks import Card, deck_paths, read_deck
from translatish.words.game import Game
from translatish.words.speakers import Enrolment, speaker_names
from translatish.words.takes import read_take

_MOST_BYTES = 10_000_000


class GameApi:
    def __init__(self, speaker: Callable[[], Speaker]) -> None:
        self._speaker, self._said = speaker, lru_cache(100)(self._say)

    def routes(self) -> list[Route]:
        return [
            Route("/game", self.listing),
            Route("/game/cards", self.cards),
            Route("/game/sound", self.sound),
            Route("/game/answer", self.answer, methods=["POST"]),
            Route("/game/takes", self.enrol, methods=["POST"]),
        ]

    def listing(self, request: Request) -> Response:
        return JSONResponse({"decks": [*deck_paths()], "speakers": speaker_names()})

    def cards(self, request: Request) -> Response:
        return JSONResponse([card._asdict() for card in _deck(request).values()])

    def sound(self, request: Request) -> Response:
        if not (card := _deck(request).get(request.query_params.get("word", "").casefold())):
            raise LookupError("there is no such card")
        text = card.about_hindi if "about" in request.query_params else card.hindi
        return Response(self._said(text[:1000]), media_type="audio/wav")

    async def answer(self, request: Request) -> Response:
        def work(take: Samples) -> dict[str, Any]:
            card = Game(_deck(request), request.query_params.get("speaker")).answer(take)
            return {"card": card and card._asdict()}

        return await _with_take(request, work)

    async def enrol(self, request: Request) -> Response:
        def work(take: Samples) -> dict[str, Any]:
            enrolment = Enrolment(request.query_params.get("speaker", ""))
            enrolment.add(take, request.query_params.get("word", ""))
            return {"words": enrolment.train().words}

        return await _with_take(request, work)

    def _say(self, text: str) -> bytes:
        write_wav(
            Sound(0, self._speaker().speak([text], 0.9)), sound := BytesIO(), rate=Speaker.rate
        )
        return sound.getvalue()


def _deck(request: Request) -> dict[str, Card]:
    if not (path := deck_paths().get(request.query_params.get("deck", "animals"))):
        raise LookupError("there is no such deck")
    return read_deck(path)


async def _with_take(request: Request, work: Callable[[Samples], dict[str, Any]]) -> Response:
    clip = Clip("the take", data=iter([await whole(request, _MOST_BYTES)]))
    return JSONResponse(await run_in_threadpool(lambda: work(read_take(clip))))
