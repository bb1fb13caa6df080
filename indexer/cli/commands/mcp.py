"""`minutebook mcp`."""

import click

from indexer.backends.base import Connection
from indexer.cli.options.location import location_options
from indexer.cli.options.query import semantic_option
from indexer.cli.serving import require_extra, served_archive, site_option


@click.command("mcp")
@site_option
@semantic_option
@location_options
def command(site: str | None, semantic: bool, location: str, connection: Connection) -> None:
    """Let an assistant search the archive, over the Model Context Protocol on standard input and output."""
    require_extra("the MCP server", "mcp", "mcp")

    from indexer.api.assistant import create_server

    archive = served_archive(location, connection, semantic)
    archive.overview()
    create_server(archive, site, semantic).run()
