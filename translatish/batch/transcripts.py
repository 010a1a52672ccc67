"""A recording's sentences as a file, in each format that `translatish` writes."""

import json
from collections.abc import Sequence

from translatish.lines import Timed, format_time
from translatish.subtitles import lay_out


def render(lines: Sequence[Timed], kind: str) -> str:
    """A translated line has its English in `earlier`; `tsv` and `json` show both."""
    match kind:
        case "srt" | "vtt":
            return "".join(lay_out(lines, kind).render())
        case "txt":
            return "".join(f"{line.text}\n" for line in lines)
        case "summary.txt":
            return "".join(f"{format_time(line.start)[:-4]}  {line.text}\n" for line in lines)
        case "tsv":
            return "".join(f"{line}\n" for line in lines)
        case "json":
            rows = [
                {"start": line.start, "end": line.end, "text": line.text}
                | ({"english": line.earlier[-1]} if line.earlier else {})
                for line in lines
            ]
            return json.dumps(rows, ensure_ascii=False, indent=1) + "\n"
    raise ValueError(f"no format is called {kind!r}")
