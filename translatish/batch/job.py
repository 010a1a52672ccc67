"""A batch from end to end. With nothing to do, it imports no decoder and no model."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from translatish.batch.log import Log
from translatish.batch.options import Options
from translatish.batch.plan import Planner
from translatish.errors import OnError, fail
from translatish.media.clips import Media


class Batch(Options):
    def run(
        self, media: Media, *, progress: bool = False, on_error: OnError = fail
    ) -> Iterator[Path]:
        """Do each file, and each folder's media; gives every output as soon as it is written."""
        with closing(Log(self.log, on_error)) as log:
            planner = Planner(self, log)
            if first := next(tasks := planner.tasks(media), None):
                from translatish.batch.work import Work

                yield from Work(self, planner, log).run(chain([first], tasks), progress)

    def due(self, media: Media, *, on_error: OnError = fail) -> Iterator[str]:
        """The sources that `run` would do. Nothing is written."""
        return (task.clip.name for task in Planner(self, Log(None, on_error)).tasks(media))
