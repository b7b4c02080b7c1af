"""`journal serve`."""

from collections.abc import Callable

import click

from journal.config import APP_ROOT


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option("--port", type=click.IntRange(1, 65535), help="The port. By default the first free from 8501.")
    return port(click.option("--no-browser", is_flag=True, help="Do not open a browser.")(command))


def run_app(port: int | None, no_browser: bool) -> None:
    """Serve the app until it is interrupted. Streamlit reads the .streamlit/config.toml beside the script."""
    from streamlit.web import cli

    # Flags outrank the STREAMLIT_* variables that may be set for other apps.
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", f"--server.headless={no_browser}"]
    if port:
        flags.append(f"--server.port={port}")
    cli.main(["run", str(APP_ROOT / "streamlit_app.py"), *flags], prog_name="streamlit")


@click.command("serve")
@server_options
def command(port: int | None, no_browser: bool) -> None:
    """Open the app."""
    run_app(port, no_browser)
