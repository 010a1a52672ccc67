"""Reading a request's body, under a limit."""

from collections.abc import AsyncIterator

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

_MOST_JSON = 100_000  # bytes


async def limited(request: Request, most: int) -> AsyncIterator[bytes]:
    refusal, size = HTTPException(413, f"it is larger than {most / 1e6:g} MB"), 0
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most:
            raise refusal
        yield chunk


async def whole(request: Request, most: int) -> bytes:
    return b"".join([chunk async for chunk in limited(request, most)])


async def parsed[T](request: Request, kind: type[T]) -> T:
    return msgspec.json.decode(await whole(request, _MOST_JSON) or b"{}", type=kind)
