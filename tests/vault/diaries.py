"""Small journals, and ways to look into and to spoil their files."""

import datetime as dt
import random

from journal.model.episode import Action, Episode, Selection
from journal.model.photo import Photo
from journal.services import episodes, passphrase

SECRET = "correct horse battery"
DAY = dt.date(2024, 5, 1)


def write(journal, note, *photos, day=DAY, did="Walk"):
    return episodes.save(journal, Episode(day, 1, note, (Action(did),)), photos)


def photo(label, size=30_000):
    return Photo(label.encode() + random.Random(label).randbytes(size))


def notes(journal):
    return sorted(episode.note for episode in episodes.find(journal, Selection()))


def encrypt(journal, secret=SECRET):
    planned = passphrase.plan(journal, secret)
    passphrase.carry_out(planned)
    return planned.after


def holding(text, folder):
    """The names of the files in which a text can be read."""
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes())


def garble(path, start=4096, end=None):
    content = bytearray(path.read_bytes())
    content[start:end] = random.Random(0).randbytes(len(content[start:end]))
    path.write_bytes(content)
