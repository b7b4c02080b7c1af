"""Every tab, on every kind of journal, without a browser."""

import numpy as np
import pytest

from journal.services import habits, settings
from journal.ui.habits import parts
from tests.habits.diaries import life, store
from tests.pages import view, words

TABS = (parts.OVERVIEW, parts.ONE_HABIT, parts.NOW_OR_LATER, parts.MEMORY)
JOURNALS = {
    "nothing": (lambda: life(5)[:0], "Nothing to rank yet"),
    "one episode": (lambda: life(1).assign(Walk=1), "Nothing to rank yet"),
    "unrated": (lambda: life(20).assign(reward=np.nan), "Nothing to rank yet"),
    "one rating": (lambda: life(40).assign(reward=1), "same reward"),
    "no habits": (lambda: life(40)[["reward"]], "Nothing to compare yet"),
    "a week": (lambda: life(7, {"Tea": [0]}).assign(Walk=[0, 1, 0, 1, 0, 1, 1]), "Early days"),
    "a year": (lambda: life(365), "Costs now, pays later"),
    "300 habits": (lambda: life(90, {f"habit {number}": [0] for number in range(300)}), "What each is worth"),
}


def page(tab, habit=None):
    return view("habits", {parts.TAB: tab} | ({parts.HABIT: habit} if habit else {}))


@pytest.mark.parametrize("kind", JOURNALS)
def test_every_tab_is_drawn_whatever_the_journal_holds(journal, kind):
    days, expected = JOURNALS[kind]
    store(journal, days())
    drawn = [words(page(tab)) for tab in TABS]
    assert expected in drawn[0]
    assert "nan" not in " ".join(drawn).replace("−", " ").replace(">", " ").replace("<", " ").split()


@pytest.mark.parametrize("discount", [0, 1.05])
def test_the_ends_of_both_settings_are_drawn(journal, discount):
    store(journal, life(200))
    settings.change(journal, discount=discount, learning_rate=0.2 if discount else 0.0123)
    assert page(parts.OVERVIEW).slider(key="discount").value == discount
    for tab in TABS[1:]:
        assert words(page(tab))


def test_real_life_cases_are_named(journal):
    days = life(300)
    cups = np.random.default_rng(3).integers(1, 7, 300)
    opera = np.arange(300) % 150 == 9
    days = days.assign(Teeth=1, Opera=opera, Pub=days["Drinks"], Coffee=cups, reward=days["reward"] - 0.25 * (cups - 3))
    store(journal, days, amounts=["Coffee"])
    habits.change(journal, "Coffee", unit="cups")
    assert "nearly every day" in words(page(parts.ONE_HABIT, "Teeth"))
    assert "logged on 2 days" in words(page(parts.ONE_HABIT, "Opera"))
    assert "comes with Drinks" in words(page(parts.ONE_HABIT, "Pub"))
    assert "6 cups in a day seems to go worse than 1." in words(page(parts.ONE_HABIT, "Coffee"))


def test_a_feeling_is_suggested_marked_and_unmarked(journal):
    days = life(100)
    store(journal, days.assign(Happy=days["reward"] > 0))
    app = page(parts.OVERVIEW)
    next(button for button in app.button if button.label == "Mark as feelings").click().run()
    assert "Left out as feelings (outcomes): Happy." in words(app)
    app = page(parts.ONE_HABIT, "Happy")
    assert "gets no value" in words(app)
    app.segmented_control(key="kind-of-Happy").set_value("choice").run()
    assert {habit.kind for habit in habits.everything(journal)} == {"choice"}


def test_a_journal_with_every_habit_archived_can_still_be_ranked(journal):
    store(journal, life(100, {"Tea": [0.5]}))
    habits.change(journal, "Tea", archived=True)
    assert len(page(parts.OVERVIEW).get("vega_lite_chart")) == 1
    assert "Nothing to place yet" in words(page(parts.NOW_OR_LATER))
