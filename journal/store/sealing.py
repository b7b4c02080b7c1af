"""Wrapping the database key, with standard constructions only.

The key is 256 random bits. It is wrapped (AES key wrap, RFC 3394) in the passphrase's Argon2id hash, and sealed
(HPKE, RFC 9180) to the public half of the recovery key. The public half is what lets a new passphrase bring a new
database key while the recovery key on paper stays good.
"""

import base64
import hashlib
import re
import secrets
import unicodedata
from dataclasses import replace
from pathlib import Path

from argon2.low_level import Type, hash_secret_raw
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.keywrap import InvalidUnwrap, aes_key_unwrap, aes_key_wrap

from journal.model.journal import Journal
from journal.store.keyring import KEY_BYTES, Keyring, fingerprint, handle

_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
_LOOKALIKES = str.maketrans("018", "OIB")  # base 32 has none of these digits


def with_new_key(journal: Journal) -> Journal:
    return replace(journal, key=secrets.token_bytes(KEY_BYTES), former_keys=journal.keys)


def new_recovery_key() -> tuple[str, str]:
    """160 random bits in eight groups of four characters, and their public half."""
    written = "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(20)).decode()))
    return written, _private_half(written).public_key().public_bytes_raw().hex()


def seal(journal: Journal, passphrase: str, recovery_public_key: str) -> Keyring:
    """A keyring that gives back this journal's keys for the passphrase or the recovery key."""
    assert journal.key
    salt = secrets.token_bytes(16)
    ring = Keyring(fingerprint(journal.key), salt.hex(), aes_key_wrap(_stretch(passphrase, salt), journal.key).hex())
    return with_former_keys(with_recovery_key(ring, journal.key, recovery_public_key), journal)


def with_recovery_key(ring: Keyring, key: bytes, public_key: str) -> Keyring:
    sealed = _SUITE.encrypt(key, X25519PublicKey.from_public_bytes(bytes.fromhex(public_key)))
    return replace(ring, recovery_public_key=public_key, by_recovery_key=sealed.hex())


def with_former_keys(ring: Keyring, journal: Journal) -> Keyring:
    joined = b"".join(journal.former_keys)
    return replace(ring, former_keys=(aes_key_wrap(journal.key, joined) if journal.key and joined else joined).hex())


def unseal(home: Path, ring: Keyring, secret: str) -> Journal | None:
    """The journal with its keys, if the secret is its passphrase or its recovery key."""
    try:
        key = _SUITE.decrypt(bytes.fromhex(ring.by_recovery_key), _private_half(secret))
    except (InvalidTag, ValueError):
        try:
            key = aes_key_unwrap(_stretch(secret, bytes.fromhex(ring.salt)), bytes.fromhex(ring.by_passphrase))
        except (InvalidUnwrap, ValueError):
            return None
    former = bytes.fromhex(ring.former_keys)
    return handle(home, key, former and aes_key_unwrap(key, former))


def _stretch(passphrase: str, salt: bytes) -> bytes:
    # Keyboards differ in how they compose accents. The costs are RFC 9106's second recommendation.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return hash_secret_raw(typed, salt, time_cost=3, memory_cost=65536, parallelism=4, hash_len=KEY_BYTES, type=Type.ID)


def _private_half(recovery_key: str) -> X25519PrivateKey:
    characters = re.sub("[^A-Z2-7]", "", recovery_key.upper().translate(_LOOKALIKES))
    return X25519PrivateKey.from_private_bytes(hashlib.sha256(characters.encode()).digest())
