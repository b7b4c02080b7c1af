"""Whatever a journal holds, its export restores it."""

import datetime as dt
import io
import json
import tempfile
import typing
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from journal.errors import InvalidInputError
from journal.importers.questions import Answers
from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.explore import Experiment
from journal.model.goal import Goal
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.photo import Photo
from journal.model.records import RECORDS
from journal.model.settings import Settings
from journal.model.text import name_key, tidy_name
from journal.services.exporting import formats
from journal.services.exporting.contents import Request
from journal.services.importing import preview, storing, undoing
from journal.store import episodes, habits, imports, photos, records
from journal.store.database import reading, writing

QUICK = settings(max_examples=15, phases=[Phase.generate])  # shrinking a whole journal takes minutes
AWKWARD = ["=1+1", "'=A1", " lead", "a | b: 2", "\\", "-x", "a\r\nb", "\0", '"', "\ufeff", "<r>x</r>", "1e5"]
texts = st.text(max_size=20) | st.sampled_from(AWKWARD)
names = texts.map(tidy_name).filter(bool)
days = st.dates(dt.date(1900, 3, 1), dt.date(2198, 1, 1))
ratings = st.none() | st.floats(-2, 2)
times = st.none() | st.times().map(lambda time: time.replace(microsecond=0, fold=0))
instants = st.datetimes(dt.datetime(2000, 1, 1), dt.datetime(2100, 1, 1), timezones=st.just(dt.UTC))
VALUES = {
    str: names,
    bool: st.booleans(),
    int: st.integers(1, 6),
    float: st.floats(0.01, 0.2),
    dt.date: days,
    dt.time: st.times(max_value=dt.time(12)),
    dt.datetime: instants,
}
# What a kind needs that its types do not say.
FIXED = {Experiment: {"schedule": "DDSSSSDD", "block": 2, "lead_in": 1}}


def values_of(hint):
    if hint in VALUES:
        return VALUES[hint]
    if typing.get_origin(hint) is typing.Literal:
        return st.sampled_from(typing.get_args(hint))
    if typing.get_origin(hint) is tuple:
        return st.lists(values_of(typing.get_args(hint)[0]), max_size=2).map(tuple)
    return st.one_of(*(values_of(option) for option in typing.get_args(hint) if option is not type(None)))


def draw_record(draw, kind, links=None):
    """Any dataclass, from its types: every field drawn, then optional ones cleared until it accepts itself."""
    hints = {name: hint for name, hint in typing.get_type_hints(kind).items() if name != "id"}
    strategies = {name: values_of(hint) for name, hint in hints.items()} | (links or {})
    drawn = {name: draw(strategy) for name, strategy in strategies.items()} | FIXED.get(kind, {})
    optional = draw(st.permutations([name for name, hint in hints.items() if type(None) in typing.get_args(hint)]))
    for cleared in range(draw(st.integers(0, 1)) if optional else 0, len(optional) + 1):
        try:
            return kind(**drawn | dict.fromkeys(optional[:cleared]))
        except InvalidInputError:
            continue
    return None


def fill(draw, journal):
    def some(strategy, key, least=0):
        return tuple(draw(st.lists(strategy, min_size=least, max_size=3, unique_by=key)))

    habit_names, goal_names = some(names, name_key, 1), some(names, name_key, 1)
    pictures = [Photo(b"\xff\xd8\xff" + data) for data in some(st.binary(max_size=9), bytes, 1)]
    photo_ids = [photo.id for photo in pictures]
    amounts = st.none() | st.floats(allow_nan=False, allow_infinity=False)

    def parts(kind, called, numbers):
        return some(st.builds(kind, called, numbers), lambda part: name_key(part.name))

    written = [
        Episode(
            draw(days), draw(ratings), draw(texts), parts(Action, st.sampled_from(habit_names), amounts), draw(ratings),
            draw(times), draw(st.booleans()),
            draw(st.sampled_from([None, "Asia/Tokyo"])), parts(Rating, names, ratings),
            parts(Rating, st.sampled_from(goal_names), ratings), some(st.sampled_from(photo_ids), str),
            draw(ratings), draw(st.booleans()), draw(st.booleans()), draw(st.none() | instants), draw(instants),
        )
        for _ in range(draw(st.integers(1, 4)))
    ]  # fmt: skip
    with writing(journal) as db:
        records.put_settings(db, draw_record(draw, Settings))
        for name in habit_names:
            habits.put(db, replace(draw_record(draw, Habit), name=name))
        for name in goal_names:
            records.put(db, replace(draw_record(draw, Goal), name=name))
        photos.put(db, pictures)
        episodes.put(db, written)
        photos.drop_unused(db)
        keys = {"habits": habit_names, "episodes": [episode.id for episode in written]}
        for table, kind in RECORDS.items():
            links = imports.links(db, table)
            if kind is not Goal and all(keys[target] for target in links.values()):
                record = draw_record(
                    draw, kind, {name: st.sampled_from(keys[target]) for name, target in links.items()}
                )
                if record:
                    records.put(db, record)
            keys[table] = [record.id for record in imports.stored(db, table)]


def everything(journal):
    """Read from the store, not through an exporter, which could lose the same thing twice."""
    with reading(journal) as db:
        return {
            "settings": records.settings(db),
            "habits": habits.everything(db),
            "episodes": sorted(episodes.select(db, Selection(binned=None)), key=lambda episode: episode.id),
            "photos": db.execute("SELECT * FROM photos ORDER BY id").fetchall(),
            **{table: imports.stored(db, table) for table in RECORDS},
        }


def export(journal, name):
    out = io.BytesIO()
    formats.FORMATS[name].write(Request(journal, Selection()), out)
    return out.getvalue()


def episode_json(episode):
    shape = json.loads(json.dumps(asdict(episode), default=lambda moment: moment.isoformat()))
    del shape["revision"]
    return shape


def as_scripts_see(journal):
    with reading(journal) as db:
        return list(map(episode_json, episodes.select(db, Selection())))


def restore(journal, content):
    return storing.carry_out(journal, preview.read(journal, io.BytesIO(content), Answers()), Answers(), "export")


@pytest.mark.parametrize("name", ["json", "archive"])
def test_json_and_the_archive_restore_everything(name):
    filled = set()

    @QUICK
    @given(st.data())
    def round_trip(data):
        with tempfile.TemporaryDirectory() as folder:
            old, new = Journal(Path(folder) / "old"), Journal(Path(folder) / "new")
            fill(data.draw, old)
            empty, content = everything(new), export(old, name)
            past = restore(new, content).past
            assert everything(new) == everything(old)
            assert export(new, name) == content
            assert name != "json" or json.loads(content)["episodes"] == as_scripts_see(old)
            assert restore(new, content).past is None
            assert restore(old, content).past is None
            undoing.undo(new, past.id)
            assert everything(new) == empty
            filled.update(kind for kind, held in everything(old).items() if held)

    round_trip()
    assert filled >= {"photos", *RECORDS}


@pytest.mark.parametrize("name", ["csv", "xlsx"])
@QUICK
@given(data=st.data())
def test_sheets_read_back(name, data):
    def in_sheet(journal):
        kept = [
            one for one in everything(journal)["episodes"] if not one.binned_at and not replace(one, photos=()).is_blank
        ]
        found = [episode_json(one) | {"photos": [], "created_at": None} for one in kept]
        # Excel keeps 15 digits of a number.
        return json.loads(json.dumps(found), parse_float=lambda text: pytest.approx(float(text), rel=1e-14, abs=0))

    with tempfile.TemporaryDirectory() as folder:
        old, new = Journal(Path(folder) / "old"), Journal(Path(folder) / "new")
        fill(data.draw, old)
        restore(new, export(old, name))
        restored = [episode_json(one) | {"created_at": None} for one in everything(new)["episodes"]]
        assert restored == in_sheet(old)
        assert restore(old, export(old, name)).past is None
