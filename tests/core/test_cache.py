import datetime as dt
import gc
import weakref

import pytest
from streamlit.delta_generator import DeltaGenerator

from journal.model.episode import Action, Episode
from journal.services import cache, episodes, habits, learning, settings, values
from journal.services.explore import meter
from tests.pages import view, words


@pytest.fixture
def last(journal):
    """The last episode of a short journal that has been learned from."""
    for day in range(1, 20):
        saved = episodes.save(journal, Episode(dt.date(2024, 1, day), day % 3, actions=(Action("Walk"),) * (day % 2)))
    learning.learn(journal)
    return saved


def test_a_refit_happens_only_when_there_is_something_to_learn_and_frees_the_old_fit(journal, last):
    old = weakref.ref(values.read(journal).fit)
    episodes.change(journal, last.id, starred=True, note="Reworded")
    assert learning.learn(journal).fit is old()
    episodes.change(journal, last.id, reward=-2)
    assert learning.learn(journal).diary.reward[-1] == -2
    assert old() is None


@pytest.mark.parametrize("tab", ["Overview", "One habit", "Now or later", "Memory"])
def test_an_open_page_does_not_keep_an_old_fit_alive(journal, last, tab):
    old = weakref.ref(learning.learn(journal).fit)
    page = view("habits", **{"habits-tab": tab})
    episodes.change(journal, last.id, reward=-2)
    learning.learn(journal)
    gc.collect()
    assert page.session_state["habits-tab"] == tab
    assert old() is None


def test_the_fit_before_a_save_stands_in_only_where_it_is_asked_to(journal, last):
    episodes.change(journal, last.id, reward=-2)
    settings.change(journal, discount=0.5)
    with learning.making_do(learning.at_hand(journal)):
        reading = values.read(journal)
        assert (reading.fit.diary.reward[-1], reading.settings.discount) == (1, 0.5)
    assert values.read(journal).fit.diary.reward[-1] == -2
    assert learning.at_hand(journal).diary.reward[-1] == -2


@pytest.mark.parametrize(
    "change",
    [
        lambda journal: habits.change(journal, "Walk", kind="circumstance"),
        lambda journal: settings.change(journal, learning_rate=0.1),
        lambda journal: settings.change(journal, felt_weight=0.5),
        lambda journal: cache.forget_all(),
    ],
    ids=["a habit", "the memory", "a weight", "a lock"],
)
def test_nothing_stands_in_once_more_than_episodes_have_changed(journal, last, change):
    episodes.change(journal, last.id, reward=-2)
    change(journal)
    assert learning.at_hand(journal) is None


@pytest.mark.parametrize(("page", "module"), [("habits", values), ("explore", meter)])
def test_a_page_opened_after_a_save_says_that_it_is_updating_and_ends_up_current(
    journal, last, page, module, monkeypatch
):
    events, html = [], DeltaGenerator.html

    def learn(journal):
        learned = learning.learn(journal)
        events.append(len(learned.history.ids))
        return learned

    def spy(place, body, **options):
        events.extend(["updating"] * ("Updating" in body))
        return html(place, body, **options)

    monkeypatch.setattr(module, "learn", learn)
    monkeypatch.setattr(DeltaGenerator, "html", spy)
    episodes.save(journal, Episode(dt.date(2024, 1, 20), 1))
    assert "Updating" not in words(view(page))
    assert list(dict.fromkeys(events)) == ["updating", 19, 20]
