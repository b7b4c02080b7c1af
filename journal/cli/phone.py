"""What `journal serve --phone` does before the server starts."""

from pathlib import Path

import click
import segno

from journal.config import journal_home
from journal.errors import InvalidInputError
from journal.model.journal import Journal
from journal.services import access, certificates
from journal.web import phone

PORT = 8501  # never "the first free one": an icon on a home screen keeps its address


def prepare(port: int, host: str | None, cert: Path | None, key: Path | None, proxy: str | None) -> dict[str, object]:
    """Open the gate to other devices, say how they get there, and return Streamlit's options."""
    if not access.has_passphrase():
        raise InvalidInputError(
            "Other devices are served only behind a passphrase. Run `journal passphrase set` first."
        )
    # Streamlit's own greeting would look up this machine's public address.
    options: dict[str, object] = {"logger.hideWelcomeMessage": True}
    if proxy:
        serving, note = phone.behind_proxy(proxy), f"Have your proxy pass it on to http://localhost:{port}."
    else:
        name = phone.checked_name(host) if host else phone.home_address()
        serving, cert, note = _secured(name, port, cert, key)
        here_only = name in ("localhost", "127.0.0.1")
        options["server.address"] = "127.0.0.1" if here_only else "0.0.0.0"
        options |= {"server.sslCertFile": cert, "server.sslKeyFile": key or cert}
    phone.serving = serving
    segno.make_qr(serving.url).terminal(compact=True, border=2)
    click.echo(f"On your phone, scan the code or open {serving.url}\n{note}")
    return options | {"browser.serverAddress": "localhost", "server.corsAllowedOrigins": serving.url}


def _secured(name: str, port: int, cert: Path | None, key: Path | None) -> tuple[phone.Serving, Path, str]:
    host = name if port == 443 else f"{name}:{port}"
    if cert:
        certificates.check(cert, key or cert)
        return phone.Serving(host), cert, ""
    cert = certificates.generated(Journal(journal_home()), name)
    own, authority = map(certificates.fingerprint, certificates.chain(cert))
    note = (
        f"Its browser will warn you, since the certificate was made here. Check its SHA-256 fingerprint:\n  {own}\n"
        f"To end the warnings, install https://{host}/hindsight.crt, whose fingerprint is:\n  {authority}"
    )
    return phone.Serving(host, authority=certificates.authority(cert)), cert, note
