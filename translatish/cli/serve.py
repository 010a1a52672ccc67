from typing import Any

import click

from translatish.cli import options
from translatish.cli.command import Command, report
from translatish.cli.options import flag, option


@click.command("ts-serve", cls=Command)
@option("--host", default="127.0.0.1", help="Any address but loopback needs a token, and gets one.")
@option("--port", type=click.IntRange(0, 65535), default=8765, help="0 takes any that is free.")
@option("--token", "TOKEN", metavar="TEXT", help="Ask every visitor for this.")
@option("--max-mb", type=options.COUNT, default=20_000, metavar="N", help="The largest upload.")
@flag("--open browse", "Open the page in the browser.")
@options.quality
@options.mt_model
@options.glossary
@options.memory
@options.speaker
@options.voice
@options.threads
def main(
    host: str, port: int, token: str | None, max_mb: int, browse: bool, **settings: Any
) -> None:
    """Serve a page for watching, editing and dubbing videos, and print its address.

    \b
    Examples:
      ts-serve --open
      ts-serve --glossary terms.csv --host 0.0.0.0    # for a classroom, with a token
    """
    from translatish.errors import needing

    with needing("web"):
        from translatish.web.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        if browse:
            click.launch(address)

    serve(host, port, token, max_mb, settings, announce, report)
