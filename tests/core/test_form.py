"""A second tap stops the first one's script wherever it is, so saving must survive being cut short."""

import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from journal.config import APP_ROOT
from journal.model.episode import Rating, Selection
from journal.model.habit import Habit
from journal.services import episodes, goals, habits
from journal.ui import drafts
from tests.episodes import episode


def form_page():
    from journal.ui import session
    from journal.ui.editor import log_episode

    log_episode(session.today())


@pytest.mark.parametrize("cut", ["before", "after"])
def test_a_save_that_is_cut_short_keeps_the_note_once(journal, monkeypatch, cut):
    finish = drafts.finish

    def interrupted(topic):
        monkeypatch.setattr(drafts, "finish", finish)
        if cut == "after":
            finish(topic)
        raise InterruptedError

    app = AppTest.from_function(form_page, default_timeout=60).run()
    form = app.session_state["form-today"]
    monkeypatch.setattr(drafts, "finish", interrupted)
    app.text_area[0].set_value("Every word")
    app.button[0].click().run()
    assert app.session_state["form-today"] is form
    app.run()
    assert app.text_area[0].value == ""
    app.button[0].click().run()
    assert [episode.note for episode in episodes.find(journal, Selection())] == ["Every word"]


def test_a_lagging_browser_cannot_save_the_same_taps_twice_but_a_person_can(journal):
    habits.add(journal, [Habit("Walk")])
    app = AppTest.from_function(form_page, default_timeout=60).run()
    for count in (1, 2):
        tapped = {
            pills.key: pills.set_value(value).value for pills, value in zip(app.pills, (1, ["Walk"]), strict=True)
        }
        app.button[0].click().run()
        app.run()
        for key, value in tapped.items():
            app.session_state[key] = value
        app.button[0].click().run()
        assert [pills.value for pills in app.pills] == [None, []]
        assert not app.error
        assert episodes.count(journal, Selection()) == count


def edit_page():
    from journal.model.episode import Selection
    from journal.services import episodes
    from journal.ui import session
    from journal.ui.editor import edit_episode

    edit_episode(episodes.find(session.journal(), Selection())[0], lambda: None)


def test_an_open_edit_follows_a_goal_that_is_renamed(journal):
    goals.add(journal, "Health")
    first = episodes.save(journal, episode(1, 1, goals=(Rating("Health", 2),)))
    app = AppTest.from_function(edit_page, default_timeout=60).run()
    goals.change(journal, "Health", name="Body")
    app.run().text_area[0].set_value("Every word")
    app.button[0].click().run()
    edited = episodes.get(journal, first.id)
    assert (edited.note, edited.goals) == ("Every word", (Rating("Body", 2),))


def test_today_opens_without_a_heavy_library(run):
    run("add", "--did", "Walk")
    script = """
import sys, streamlit_app
from streamlit.testing.v1 import AppTest
app = AppTest.from_file("pages/today.py", default_timeout=60).run()
print(app.button[0].label, app.button[1].label, *sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=APP_ROOT, text=True).split()
    assert loaded[:2] == ["Save", "Edit"]
    assert not {"numpy", "pandas", "altair"} & set(loaded)
