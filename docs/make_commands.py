"""Write commands.md from each command's --help. `make docs` runs this, and a test checks it."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import click

PAGE = Path(__file__).with_name("commands.md")
HEAD = """# Commands

`make docs` writes this page from `--help`. [Lines and habits](lines.md) covers what they share.
"""


def _sections(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    settings = command.context_settings | {"terminal_width": 98}
    context = click.Context(command, parent, command.name, **settings)
    level = "###" if parent else "##"
    yield f"{level} {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    for subcommand in getattr(command, "commands", {}).values():
        yield from _sections(subcommand, context)


def page() -> str:
    scripts = sorted(distribution("translatish").entry_points, key=lambda script: script.name)
    return "\n".join([HEAD, *(text for script in scripts for text in _sections(script.load()))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
