import datetime as dt

import pytest

from journal.services import demo_content, settings
from journal.services.explore import choices, experiments
from tests.episodes import episode, store
from tests.explore.diaries import ROUTINE, life
from tests.pages import loaded_by, view, words

JOURNALS = {
    "nothing": lambda today: [],
    "one episode": lambda today: [episode(0, 1, "Walk", today=today)],
    "only unrated": lambda today: [episode(age, None, "Walk", today=today) for age in range(60)],
    "one rating": lambda today: [episode(age, 1, *["Walk"] * (age % 2), today=today) for age in range(60)],
    "no habits": lambda today: life(60, {}, today),
    "long ago": lambda today: life(90, ROUTINE, today - dt.timedelta(3000)),
    "300 habits": lambda today: [
        episode(age, age % 3, f"A{age}", f"B{age}", f"C{age}", today=today) for age in range(100)
    ],
}


def tab(name):
    return words(view("explore", {"explore-tab": name}))


@pytest.mark.parametrize("kind", JOURNALS)
def test_every_tab_has_something_to_say_about_any_journal(journal, kind):
    store(journal, *JOURNALS[kind](settings.today(journal)))
    assert "Something new" in tab("For you")
    assert "ideas that you have not tried" in tab("Ideas")
    assert ("Once you have" if kind in ("nothing", "no habits") else "chance of a clear answer") in tab("Experiments")
    assert "Your target" in tab("Meter")


def test_the_demo_shows_every_part(journal):
    today = settings.today(journal)
    demo_content.fill(journal, today)
    running, finished = experiments.everything(journal)
    assert running.assigned(today) is not None
    assert experiments.result(journal, finished, today).interval
    assert choices.waiting(journal, today)
    assert "Worth coming back to" in tab("For you")


def test_todays_notes_load_no_heavy_library_until_they_need_the_learner():
    assert not loaded_by("journal.ui.explore.notes") & {"scipy", "pandas", "altair"}
