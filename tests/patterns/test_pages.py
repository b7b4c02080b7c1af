"""Every view of both pages, on journals with very little or very much in them."""

import datetime as dt

import numpy as np
import pytest

from journal.services import goals, habits, learning, settings
from journal.services.patterns import forecast
from journal.ui.guide import tour
from tests.pages import view, words
from tests.patterns.diaries import Life, rounded

PATTERNS = [
    *({"goals": tab} for tab in ("Your days", "Habits", "Weights")),
    *({"part": "Cues", "cues": tab} for tab in ("Weekdays", "Circumstances", "States")),
    *({"part": "Choices", "policy": tab} for tab in ("Worth doing?", "Learning curves")),
    {"part": "People"},
    {"part": "Plan"},
]
GUIDE = [{"chapter": name} for name in (*tour.chapters(), "One update", "Four learners")]


def fill(journal, days, habit_count=4, mood=None, last=None):
    life = Life(1, days, habit_count, missing=0, last=last or dt.date.today())
    life.mood = life.mood + life.done[:, 0] - 0.4 if mood is None else np.full(days, mood)
    life.log_states()
    life.rate_goal("Health", life.mood)
    life.done[:, 30:] = False  # in a long list of habits, most are rare
    life.done[0] = True
    life.store(journal, people={"Sam": rounded(life.mood)})
    habits.change(journal, "habit 1", kind="circumstance")


JOURNALS = {
    "nothing": lambda journal: None,
    "one episode": lambda journal: fill(journal, 1),
    "unrated": lambda journal: fill(journal, 70, mood=np.nan),
    "one constant rating": lambda journal: fill(journal, 70, mood=1.0),
    "a month": lambda journal: fill(journal, 30),
    "many habits": lambda journal: fill(journal, 40, habit_count=300),
    "a good while": lambda journal: fill(journal, 150),
}


@pytest.mark.parametrize("kind", JOURNALS)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_view_draws_and_says_something(journal, kind):
    JOURNALS[kind](journal)
    for query in PATTERNS:
        said = words(view("patterns", **query))
        assert "notice" in said or "weighted average" in said or "Name what else" in said, query
        assert "nan" not in said.split(), query
    for query in GUIDE if kind in ("nothing", "a month", "many habits") else ():
        assert ("simulated demo" in words(view("guide", **query))) == (kind == "nothing")


def test_both_pages_open_without_waiting_for_the_learner(journal, monkeypatch):
    fill(journal, 60)
    monkeypatch.setattr(learning, "fit", None)
    assert "Health was served on" in words(view("patterns"))
    assert "60 episodes so far" in words(view("guide"))


def test_an_old_diary_is_said_to_be_out_of_date(journal):
    fill(journal, 30, last=settings.today(journal) - dt.timedelta(100))
    assert "Your last rating was 100 days ago" in words(view("patterns", part="Plan"))


def test_a_large_journal_scores_its_forecast_only_when_asked(journal, monkeypatch):
    fill(journal, 70)
    assert "band held" in words(view("patterns", part="Plan"))
    monkeypatch.setattr(forecast, "_QUICK_SIZE", 100)
    app = view("patterns", part="Plan")
    assert "band held" not in words(app)
    assert "band held" in words(app.button[0].click().run())


def test_every_situation_can_be_chosen(journal):
    fill(journal, 150)
    app = view("patterns", part="Choices")
    assert app.selectbox[0].options[3:] == ["When you start low", "When you start high", "Days with habit 1"]
    for place in range(6):
        assert not app.selectbox[0].select_index(place).run().exception
        assert app.get("vega_lite_chart")


def test_no_advice_is_given_about_feelings_or_medicine_and_none_to_drink_more(journal):
    life = Life(1, days=600, habits=7, last=dt.date.today())
    life.names = ["Swim", "Happy", "Beer", "Scrolling", "Wine", "Sad", "Sertraline"]
    life.log_states()
    for habit, effect in enumerate([0.7, 1.0, 1.0, -0.6, -0.6, -0.6, -0.6]):
        share = 0.08 if effect > 0 else 0.5
        life.mood += effect * (life.choose(habit, share) - share)
    life.store(journal)

    def named(**query):
        said = words(view("patterns", **query))
        return [name for name in life.names if name in said]

    assert named(part="Choices") == ["Swim", "Scrolling", "Wine"]
    assert named(part="Cues", cues="States") == ["Swim"]
    assert not {"Happy", "Sad"} & set(forecast.usual_week(journal))


def test_goals_with_no_weight_are_explained(journal):
    fill(journal, 30)
    goals.weigh(journal, 1, {"Health": 0})
    assert "No goal in use has a weight" in words(view("patterns"))
