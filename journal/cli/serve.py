"""`journal serve`."""

from collections.abc import Callable
from pathlib import Path

import click

from journal.config import APP_ROOT

_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option("--port", type=click.IntRange(1, 65535), help="The port. By default the first free from 8501.")
    return port(click.option("--no-browser", is_flag=True, help="Do not open a browser.")(command))


def run_app(port: int | None, no_browser: bool, options: dict[str, object] | None = None) -> None:
    """Serve the app until it is interrupted. Streamlit reads the .streamlit/config.toml beside the script."""
    from streamlit.web import cli

    # Flags outrank the STREAMLIT_* variables that may be set for other apps.
    chosen = {
        "server.address": "127.0.0.1",
        "server.headless": no_browser,
        "server.port": port,
        "server.enableAgentApi": False,
        "browser.gatherUsageStats": False,
        **(options or {}),
    }
    flags = [f"--{name}={value}" for name, value in chosen.items() if value is not None]
    cli.main(["run", str(APP_ROOT / "streamlit_app.py"), *flags], prog_name="streamlit")


@click.command("serve")
@server_options
@click.option("--phone", is_flag=True, help="Serve your other devices too, over HTTPS. It needs a passphrase.")
@click.option("--host", metavar="NAME", help="With --phone: the name or address that they use for this machine.")
@click.option("--cert", type=_FILE, help="With --phone: your own certificate, in place of a generated one.")
@click.option("--key", type=_FILE, help="With --cert: its key, if that is in another file.")
@click.option("--proxy", metavar="URL", help="With --phone: the address of your own HTTPS proxy, such as Tailscale's.")
def command(
    port: int | None,
    no_browser: bool,
    phone: bool,
    host: str | None,
    cert: Path | None,
    key: Path | None,
    proxy: str | None,
) -> None:
    """Open the app."""
    if not phone and (host or cert or key or proxy):
        raise click.UsageError("--host, --cert, --key and --proxy go with --phone.")
    if (proxy and (host or cert)) or (key and not cert):
        raise click.UsageError("--key goes with --cert, and --proxy goes with neither of them nor with --host.")
    if phone:
        from journal.cli.phone import PORT, prepare

        run_app(port or PORT, no_browser, prepare(port or PORT, host, cert, key, proxy))
    else:
        run_app(port, no_browser)
