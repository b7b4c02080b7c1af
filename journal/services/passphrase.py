"""Setting, trying, changing and removing the passphrase."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from journal.errors import InvalidInputError, LockedError
from journal.model.journal import Journal
from journal.services import cache
from journal.store import keyring, machine, rewriting, sealing
from journal.store.keyring import Keyring

SHORTEST, LONGEST = 8, 1000
WARNING = "If you lose both your passphrase and your recovery key, your journal is lost. Nobody can open it for you."


@dataclass(frozen=True, slots=True)
class Plan:
    """A change of keys that is worked out but not made yet, so that its recovery key can be written down first."""

    before: Journal
    after: Journal
    ring: Keyring = field(repr=False)
    recovery_key: str = field(default="", repr=False)  # empty if the present one stays good


def unlock(home: Path, secret: str) -> Journal:
    """Open an encrypted journal with its passphrase or its recovery key."""
    ring = keyring.load(home)
    journal = sealing.unseal(home, ring, secret)
    if journal is None:
        raise LockedError("That is not this journal's passphrase or recovery key.")
    if ring.converting or rewriting.is_unfinished(journal):
        rewriting.finish(journal)
    return journal


def plan(journal: Journal, passphrase: str) -> Plan:
    """Setting or changing it. Either brings a new database key, so an old passphrase opens nothing written later."""
    if not SHORTEST <= len(passphrase) <= LONGEST or passphrase.isspace():
        raise InvalidInputError(
            f"A passphrase has from {SHORTEST} to {LONGEST:,} characters. Four or five unrelated words make a good one."
        )
    public_half = keyring.require_current(journal).recovery_public_key
    recovery_key, public_half = ("", public_half) if public_half else sealing.new_recovery_key()
    after = sealing.with_new_key(journal)
    return Plan(journal, after, sealing.seal(after, passphrase, public_half), recovery_key)


def plan_recovery_key(journal: Journal) -> Plan:
    """A recovery key in place of the present one."""
    assert journal.key
    recovery_key, public_half = sealing.new_recovery_key()
    ring = sealing.with_recovery_key(keyring.require_current(journal), journal.key, public_half)
    return Plan(journal, journal, ring, recovery_key)


def plan_removal(journal: Journal) -> Plan:
    after = replace(journal, key=None, former_keys=journal.keys)
    return Plan(journal, after, sealing.with_former_keys(Keyring(), after))


def carry_out(planned: Plan) -> list[str]:
    """Rewrite the journal and its backups. Returns a sentence about anything that could not be done yet."""
    rewriting.change_key(planned.before, planned.after, planned.ring)
    cache.forget_all()
    notes = [
        f"{folder} is out of reach, so its backups are as they were. The first backup after it is back converts them."
        for folder in machine.backup_folders(planned.after)
        if not folder.is_dir()
    ]
    problem = machine.load(planned.after).backup_problem
    return [*notes, problem] if problem else notes
