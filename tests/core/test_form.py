"""A second tap stops the first one's script wherever it is, so saving must survive being cut short."""

import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from journal.model.episode import Selection
from journal.services import episodes
from journal.ui import drafts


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


def test_the_form_needs_no_heavy_library(run):
    run("add", "--did", "Walk")
    script = """
import sys, streamlit_app, journal.ui.today.saved, journal.ui.today.welcome
from streamlit.testing.v1 import AppTest
app = AppTest.from_string('''
from journal.ui import drafts, editor, session, vault
drafts.watch_typing()
vault.guard.keep_watch()
editor.log_episode(session.today())
''', default_timeout=60).run()
print(app.button[0].label, *sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert loaded[0] == "Save"
    assert not {"numpy", "pandas", "altair"} & set(loaded)
