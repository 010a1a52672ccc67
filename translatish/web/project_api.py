"""The routes under /api/projects."""

import re
import shutil
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from translatish.subtitles import lay_out
from translatish.subtitles.cues import READING_SPEED
from translatish.web import exports
from translatish.web.bodies import limited, parsed
from translatish.web.project import Change, Line, Project
from translatish.web.studio import SUBTITLES, Studio

_DOUBTFUL = 0.48
Count = Annotated[int, msgspec.Meta(ge=0)]


class _Cut(msgspec.Struct, forbid_unknown_fields=True):
    english: Count | None = None
    hindi: Count | None = None


class ProjectApi:
    def __init__(self, studio: Studio, most_bytes: int) -> None:
        self._studio, self._most = studio, most_bytes

    def routes(self) -> list[Route]:
        table = {
            "GET /projects": self.listing,
            "POST /projects": self.upload,
            "GET /projects/{id}": self.show,
            "DELETE /projects/{id}": self.remove,
            "POST /projects/{id}/cancel": self.cancel,
            "POST /projects/{id}/tasks/{kind}": self.start,
            "GET /projects/{id}/files/{kind}": self.download,
            "PATCH /projects/{id}/lines/{line:int}": self.edit,
            "POST /projects/{id}/lines/{line:int}/split": self.split,
            "POST /projects/{id}/lines/{line:int}/merge": self.merge,
        }
        return [Route(key.split()[1], work, methods=key.split()[:1]) for key, work in table.items()]

    def listing(self, request: Request) -> Response:
        projects = [*map(self._brief, reversed([*self._studio.projects.values()]))]
        return JSONResponse({"projects": projects, "most_bytes": self._most})

    async def upload(self, request: Request) -> Response:
        name = " ".join(request.query_params.get("name", "").split())[-200:] or "video"
        suffix = PurePosixPath(name).suffix.lower()
        media = "source" + (suffix if re.fullmatch(r"\.[a-z0-9]{1,5}", suffix) else "")
        folder = self._studio.new_folder()
        try:
            with (folder / media).open("wb") as file:
                async for chunk in limited(request, self._most):
                    file.write(chunk)
            project = await run_in_threadpool(self._studio.add, folder, name, media)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        return JSONResponse(self._brief(project), 201)

    def show(self, request: Request) -> Response:
        """`from` leaves out that many lines, which the caller already has."""
        project, first = self._project(request), request.query_params.get("from", "0")
        if not first.isdecimal():
            raise HTTPException(400, "from must be a number of lines")
        with project.lock:
            brief, lines = self._brief(project), project.stored.lines[int(first[:9]) :]
            timed = project.timed()[int(first[:9]) :]
            shown = [*map(_marked, lines, [*(line.start for line in lines[1:]), 1e9], strict=False)]
        cues = [cue[:3] for cue in lay_out(timed, "vtt").cues]
        return JSONResponse(brief | {"lines": shown, "cues": cues})

    def remove(self, request: Request) -> Response:
        self._studio.remove(self._project(request))
        return JSONResponse({})

    def cancel(self, request: Request) -> Response:
        self._studio.cancel(project := self._project(request))
        return JSONResponse(self._brief(project))

    def start(self, request: Request) -> Response:
        project, kind = self._project(request), request.path_params["kind"]
        if kind not in (SUBTITLES, *exports.VIDEOS):
            raise LookupError("there is no such task")
        if not exports.is_ready(project, kind):
            self._studio.start(project, kind)
        return JSONResponse(self._brief(project), 202)

    def download(self, request: Request) -> Response:
        project, kind = self._project(request), request.path_params["kind"]
        stem = PurePosixPath(project.stored.name).stem
        if kind == "source":  # never by its suffix, or an uploaded page would run as ours
            return FileResponse(project.clip.path, media_type="video/mp4")
        if kind in exports.TEXTS:
            name, page = quote(f"{stem}.{exports.TEXTS[kind]}"), kind == "handout"
            use = "inline" if page else "attachment"
            headers = {
                "content-disposition": f"{use}; filename*=utf-8''{name}",
                "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
            }
            text = exports.text_of(project, kind)
            return Response(text, 200, headers, "text/html" if page else "text/plain")
        if not exports.is_ready(project, kind):
            raise LookupError("this file has not been made since the last edit")
        path = exports.video_path(project, kind)
        return FileResponse(path, filename=f"{stem}.{kind}{path.suffix}")

    async def edit(self, request: Request) -> Response:
        change = await parsed(request, Change)
        return await self._changed(request, Project.edit, change, self._studio.translate)

    async def split(self, request: Request) -> Response:
        cut = await parsed(request, _Cut)
        return await self._changed(request, Project.split, cut.english, cut.hindi)

    async def merge(self, request: Request) -> Response:
        return await self._changed(request, Project.merge)

    async def _changed(self, request: Request, work: Any, *given: object) -> Response:
        await run_in_threadpool(work, self._project(request), request.path_params["line"], *given)
        return await run_in_threadpool(self.show, request)

    def _project(self, request: Request) -> Project:
        if not (project := self._studio.projects.get(request.path_params["id"])):
            raise LookupError("there is no such project")
        return project

    def _brief(self, project: Project) -> dict[str, Any]:
        stored, tasks = project.stored, dict(self._studio.tasks[project.id])
        return {
            "id": project.id,
            "name": stored.name,
            "duration": stored.duration,
            "revision": stored.revision,
            "tasks": {kind: asdict(task) for kind, task in tasks.items()},
            "ready": [kind for kind in exports.VIDEOS if exports.is_ready(project, kind)],
        }


def _marked(line: Line, next_start: float) -> dict[str, Any]:
    return msgspec.structs.asdict(line) | {
        "doubtful": not line.edited and line.score < _DOUBTFUL,
        "fast": len(line.hindi) > READING_SPEED * (next_start - line.start),
    }
