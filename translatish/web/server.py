"""Putting the routes together, and listening."""

import re
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from translatish.errors import OnError, TranslatishError, blaming
from translatish.web.game_api import GameApi
from translatish.web.guard import LOOPBACK, Guard
from translatish.web.project_api import ProjectApi
from translatish.web.studio import Studio

_STATUSES: dict[type[Exception], int] = {LookupError: 404, OSError: 507, HTTPException: 400}
_STATUSES |= dict.fromkeys((TranslatishError, msgspec.DecodeError, ClientDisconnect), 400)
_TOKEN = re.compile(r"[\w-]{16,200}", re.ASCII)


def serve(
    host: str,
    port: int,
    token: str | None,
    most_mb: int,
    settings: dict[str, Any],
    on_ready: Callable[[str], object],
    on_error: OnError,
) -> None:
    """Until it is interrupted. `on_ready` gets the page's address."""
    if token is not None and not _TOKEN.fullmatch(token):
        raise TranslatishError("a token has 16 or more letters, digits, - and _")
    token = token or (None if host in LOOPBACK else secrets.token_urlsafe(24))
    with blaming(f"{host}:{port}"):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    studio = Studio(settings, on_error)
    api = ProjectApi(studio, most_mb * 10**6).routes() + GameApi(lambda: studio.speaker).routes()
    pages = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    routes = [Mount("/api", routes=api), Mount("/", pages)]
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(_STATUSES, _refusal))
    name = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    on_ready(f"http://{name}:{listener.getsockname()[1]}/" + (f"?token={token}" if token else ""))
    quiet: dict[str, Any] = {"log_level": "error", "timeout_graceful_shutdown": 1}
    config = uvicorn.Config(Guard(app, token), lifespan="off", ws="none", **quiet)
    uvicorn.Server(config).run([listener])


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"error": getattr(error, "strerror", None) or str(error)}, status)
