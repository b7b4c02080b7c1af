import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from journal.config import APP_ROOT
from journal.services import demo_content, episodes, settings
from journal.services.replay import hindsight, lessons, reviews
from tests.replay.diaries import calm, episode, store

JOURNALS = {
    "nothing": lambda today: [],
    "one episode": lambda today: [episode(1, 1, "Walk", today=today)],
    "only unrated": lambda today: [episode(age, note="Words.", today=today) for age in range(20)],
    "one rating": lambda today: [episode(age, 1, "Walk", hindsight=1, today=today) for age in range(20)],
    "only pain": lambda today: [episode(age, -2, today=today) for age in range(20)],
    "ordinary": lambda today: calm(today=today),
}


def section(name):
    app = AppTest.from_file(APP_ROOT / "pages/replay.py", default_timeout=120)
    app.session_state["replay-section"] = name
    assert not app.run().exception
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("kind", JOURNALS)
def test_every_section_has_something_to_say_about_any_journal(journal, kind):
    store(journal, *JOURNALS[kind](settings.today(journal)))
    cards = section("Cards")
    assert "1 of " in cards or "nothing to" in cards.lower()
    assert "A lesson is a small plan" in section("Lessons")
    assert ("Once you have logged" if kind == "nothing" else "You logged") in section("Reviews")
    assert "misjudge days" in section("Hindsight")


def test_a_rating_given_only_in_hindsight_can_be_taken_back(journal):
    (words,) = store(journal, episode(1, note="Words.", hindsight=1))
    app = AppTest.from_file(APP_ROOT / "pages/replay.py", default_timeout=120)
    app.session_state["replay-section"] = "Hindsight"
    app.run().button[0].click().run()
    assert not app.exception
    assert episodes.get(journal, words.id).hindsight is None


def test_the_demo_shows_every_part(journal):
    today = settings.today(journal)
    demo_content.fill(journal, today)
    assert hindsight.leaning(journal).hard.verdict == "better"
    assert lessons.due(journal, today)
    assert all(record.times(True) for record in lessons.track_records(journal, today))
    assert any(reviews.notes(journal, period) for period in reviews.periods(journal, "week", today)[:2])
    assert "You followed it on" in section("Lessons")


def test_todays_notes_load_no_charts_tables_or_learner():
    heavy = "{'pandas', 'altair', 'journal.learning.fit'}"
    code = f"import sys, journal.ui.replay.notes, journal.ui.replay.reflections; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=APP_ROOT, text=True).strip() == ""
