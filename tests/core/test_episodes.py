import datetime as dt
import io
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from journal import clock
from journal.errors import ConflictError, InvalidInputError
from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.photo import develop
from journal.services import drafts, episodes, history, settings

DAY = dt.date(2024, 3, 9)
NEW_YORK = ZoneInfo("America/New_York")


def picture(size=(40, 20), kind="PNG", mode="RGB", colour=0, **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


@given(
    note=st.text(), reward=st.none() | st.floats(-2, 2), amount=st.none() | st.floats(0, 1e9), at=st.none() | st.times()
)
def test_an_episode_reads_back_exactly(journal, note, reward, amount, at):
    episode = Episode(DAY, reward, note, (Action("Zumba", amount), Action("Art")), time=at, people=(Rating("Zoë", 1),))
    assert episodes.save(journal, episode) == episode


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        (dt.datetime(2024, 3, 10, 3, 59, tzinfo=NEW_YORK), 9),  # the night the clocks go forward
        (dt.datetime(2024, 3, 10, 4, 0, tzinfo=NEW_YORK), 10),
        (dt.datetime(2024, 11, 3, 1, 30, tzinfo=NEW_YORK, fold=1), 2),  # the repeated hour
        (dt.datetime(2024, 11, 3, 3, 59, tzinfo=NEW_YORK), 2),
    ],
)
def test_the_day_turns_at_four_on_the_wall_clock(moment, day):
    assert clock.journal_day(moment, dt.time(4)).day == day


def test_the_small_hours_end_the_day_and_a_new_boundary_moves_nothing(journal):
    for hour, note in ((25, "late"), (22, "evening")):
        now = dt.datetime(2024, 3, 9, tzinfo=NEW_YORK) + dt.timedelta(hours=hour)
        episodes.save(journal, replace(episodes.begin(journal, now), note=note))
    settings.change(journal, day_starts=dt.time(0))
    assert [(one.day, one.note) for one in episodes.find(journal, Selection())] == [(DAY, "late"), (DAY, "evening")]


@pytest.mark.parametrize("zone", [None, "", "Mars/Olympus", "../etc", "America"])
def test_an_unknown_zone_falls_back_to_this_machines(zone):
    assert clock.local_now(zone).utcoffset() == dt.datetime.now().astimezone().utcoffset()


def test_an_unrated_episode_is_unknown_not_zero(journal):
    episodes.save(journal, Episode(DAY, 2))
    episodes.save(journal, Episode(DAY, note="no face"))
    episodes.save(journal, Episode(DAY + dt.timedelta(1), note="no face"))
    assert list(episodes.daily_rewards(journal, DAY, dt.date.max).values()) == [2, None]


def test_a_stale_edit_is_refused(journal):
    opened = episodes.save(journal, Episode(DAY, note="first"))
    episodes.save(journal, replace(opened, note="second"))
    with pytest.raises(ConflictError):
        episodes.save(journal, replace(opened, note="third"))
    assert episodes.get(journal, opened.id).note == "second"


def test_the_bin_hides_restores_and_empties(journal):
    episode = episodes.save(journal, Episode(DAY, 1, actions=(Action("Walk"),)), [develop(picture())])
    drafts.write(journal, "box", f"edit-{episode.id}", 1, "half an edit")
    episodes.move_to_bin(journal, episode.id)
    assert (episodes.find(journal, Selection()), history.load(journal).ids) == ([], ())
    episodes.restore(journal, episode.id)
    assert (episodes.find(journal, Selection()), history.load(journal).ids) == ([episode], (episode.id,))
    episodes.move_to_bin(journal, episode.id)
    assert episodes.empty_bin(journal) == (episode.id,)
    assert episodes.get(journal, episode.id) is None
    assert episodes.photo(journal, episode.photos[0]) is None
    assert drafts.look(journal, f"edit-{episode.id}", "other") == ({}, False)


def test_on_this_day_prefers_years_skips_the_muted_and_remembers_leap_days(journal):
    for day, muted in (("2020-02-29", False), ("2021-02-28", True), ("2023-01-28", False), ("2023-01-15", False)):
        episodes.save(journal, Episode(dt.date.fromisoformat(day), 1, muted=muted))
    assert [str(one.day) for one in episodes.on_this_day(journal, dt.date(2023, 2, 28))] == ["2020-02-29"]
    assert [str(one.day) for one in episodes.on_this_day(journal, dt.date(2023, 3, 15))] == ["2023-01-15"]


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB")])
def test_photos_become_bounded_jpegs_without_their_location(kind, mode):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[1] = "N"
    image = Image.open(io.BytesIO(develop(picture((4096, 64), kind, mode, exif=exif)).data))
    assert (image.format, image.size, dict(image.getexif())) == ("JPEG", (2048, 32), {})


@pytest.mark.parametrize("data", [b"", b"not a picture", picture((500, 500))[:200]])
def test_a_broken_photo_gets_a_clear_error(data):
    with pytest.raises(InvalidInputError, match="not a readable"):
        develop(data)


def test_a_broken_avif_gets_it_too():
    head, mark, pixels = picture(kind="AVIF").partition(b"mdat")
    with pytest.raises(InvalidInputError, match="not a readable"):
        develop(head + mark + bytes(len(pixels)))


@pytest.mark.parametrize("maker_tag", [b"\x01\x0f", b"\x01\x00"], ids=["sound", "text where a width belongs"])
def test_a_photo_is_turned_upright_whatever_else_its_camera_data_says(maker_tag):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Maker"})
    sideways = picture(kind="JPEG", exif=exif.tobytes().replace(b"\x01\x0f", maker_tag))
    assert Image.open(io.BytesIO(develop(sideways).data)).size == (20, 40)


def test_a_sixteen_bit_scan_keeps_its_greys():
    scan = picture(mode="I;16", colour=0x8000)
    assert Image.open(io.BytesIO(develop(scan).data)).getpixel((0, 0)) == (128, 128, 128)
