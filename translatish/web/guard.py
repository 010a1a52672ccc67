"""Who may ask: this machine's own page, or whoever holds the token."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1", "localhost", "::1"
_COOKIE = "translatish"
_HEADERS = {
    "content-security-policy": "default-src 'self'; media-src 'self' blob:; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """With no token, the Host must be loopback's, or a site could point its own name at us."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._instead(Request(scope)) or self._app)(scope, receive, with_headers)

    def _instead(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        name = host if host.endswith("]") else host.rpartition(":")[0] or host
        if not self._token and name.strip("[]").lower() not in LOOPBACK:
            return JSONResponse({"error": "the Host is not this machine"}, 403)
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        visit = request.headers.get("sec-fetch-dest") == "document" and request.method == "GET"
        if (origin and origin not in (f"http://{host}", f"https://{host}")) or (
            foreign and not visit
        ):
            return JSONResponse({"error": "another site may not ask this"}, 403)
        if not self._token:
            return None
        if self._right(request.query_params.get("token")):
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, self._token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._right(bearer) or self._right(request.cookies.get(_COOKIE)):
            return None
        return JSONResponse(
            {"error": "open the address that ts-serve printed, with its token"}, 401
        )

    def _right(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), (self._token or "").encode())
