"""The certificate with which other devices are served."""

import datetime as dt
import ipaddress
import ssl
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

from journal.errors import InvalidInputError
from journal.model.journal import Journal
from journal.store import files
from journal.store.connection import explained

LASTS = dt.timedelta(days=820)  # Apple's devices refuse more than 825
RENEW_WITHIN = dt.timedelta(days=30)


def generated(journal: Journal, name: str) -> Path:
    """A file with a key and its certificates for this name. It is reused, so that a phone is asked to trust it once."""
    path = journal.certificate_folder / f"{name}.pem"
    with suppress(OSError, ValueError):
        if chain(path)[0].not_valid_after_utc > dt.datetime.now(dt.UTC) + RENEW_WITHIN:
            return path
    with explained(path):
        files.private_folder(path.parent)
        files.write(path, _issue(name))
    return path


def chain(path: Path) -> list[x509.Certificate]:
    return x509.load_pem_x509_certificates(path.read_bytes())


def authority(path: Path) -> bytes:
    return chain(path)[-1].public_bytes(Encoding.DER)


def fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex(" ").upper()


def check(certificate: Path, key: Path) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise InvalidInputError("Give a PEM certificate and the key that belongs to it, with no password.") from None


def _issue(name: str) -> bytes:
    # Phones can be told to trust only an authority. Its key is never stored, so it can vouch for nothing else.
    signer, key = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    issuer = x509.Name.from_rfc4514_string(f"CN=Hindsight {dt.datetime.now():%Y-%m-%d %H.%M.%S}")
    signs_only = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    root = (
        _begin(issuer, issuer, signer)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(signs_only, critical=True)
    )
    names = [_alternative(one) for one in dict.fromkeys((name, "localhost", "127.0.0.1"))]
    leaf = (
        _begin(x509.Name.from_rfc4514_string("CN=Hindsight"), issuer, key)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )
    signed = (one.sign(signer, hashes.SHA256()).public_bytes(Encoding.PEM) for one in (leaf, root))
    return b"".join((*signed, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())))


def _begin(subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
    start = dt.datetime.now(dt.UTC) - dt.timedelta(days=1)  # in case the phone's clock is behind
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LASTS)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _alternative(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)
