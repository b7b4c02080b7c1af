"""The Import tab: choose a file, answer its questions, see what will happen, and bring it in."""

from dataclasses import replace

import streamlit as st

from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.model.progress import Progress
from journal.model.wording import counted
from journal.services.importing import storing
from journal.services.importing.preview import Preview
from journal.ui import session
from journal.ui.parts import notice, problems, say, show_problem
from journal.ui.transfer import questions, summary
from journal.ui.transfer.history import NEWS, show_history
from journal.ui.transfer.upload import Upload

_UPLOAD = "import-upload"
_ROUND = "import-round"  # a new one empties the file box


def show_import() -> None:
    if session.journal().demo:
        notice("The demo keeps nothing. To bring your history in, open your own journal.")
        return
    news = st.container()
    file = st.file_uploader(
        "A file from Daylio, Loop Habit Tracker, Pixels, Day One, jrnl or Hindsight, or your own spreadsheet",
        key=f"import-file-{st.session_state.get(_ROUND, 0)}",
    )
    if file is None:
        st.session_state.pop(_UPLOAD, None)
        if NEWS in st.session_state:
            with news:
                _show_news(*st.session_state[NEWS])
        else:
            say("You see a preview first, and you can undo it later. The file goes only to your journal.", quiet=True)
        show_history()
        return
    st.session_state.pop(NEWS, None)
    if _UPLOAD not in st.session_state or st.session_state[_UPLOAD].id != file.file_id:
        st.session_state[_UPLOAD] = Upload(file.file_id, file.name, file)
    _show_upload(st.session_state[_UPLOAD])


def _show_news(lead: str, text: str, habits_await: bool) -> None:
    notice(text, lead)
    if habits_await:
        st.page_link("pages/habits.py", label="See what your habits are worth", icon=":material/insights:")


def _show_upload(upload: Upload) -> None:
    if upload.read_with != upload.answers:
        with st.spinner("Reading your file…", show_time=True):
            upload.read(session.journal())
    if upload.error:
        show_problem(upload.error)
    if upload.parsed is None:
        return
    if upload.parsed.questions:
        questions.ask(upload, upload.parsed)
    elif upload.seen is None:
        questions.adjust(upload, upload.parsed)
    else:
        with st.container(border=True):
            summary.show_summary(upload.parsed, upload.seen)
        if not upload.parsed.extras:  # our own JSON can be read in only one way
            questions.adjust(upload, upload.parsed)
        _offer(upload, upload.parsed, upload.seen)


def _offer(upload: Upload, parsed: ParsedFile, seen: Preview) -> None:
    answers = upload.answers
    if seen.new_habits and not parsed.extras:
        answers = replace(answers, kinds=summary.choose_kinds(upload.id, seen))
    if parsed.problems:
        summary.show_problems(parsed.problems)
        skip = st.checkbox("Import the rest without these rows", key=f"skip-{upload.id}")
        answers = replace(answers, skip_unreadable=skip)
    changing = seen.tally.added + seen.tally.updated
    if not changing and not parsed.extras:
        notice("There is nothing new in this file.")
        return
    label = f"Import {counted(changing, 'episode')}" if changing else "Import"
    blocked = bool(parsed.problems) and not answers.skip_unreadable
    place = st.empty()  # the bar takes the button's place, where it is in view and cannot be tapped again
    if place.button(label, type="primary", width="stretch", disabled=blocked):
        with problems():
            _bring_in(upload, parsed, answers, place.progress)
        place.button("Back to the preview", width="stretch")


def _bring_in(upload: Upload, parsed: ParsedFile, answers: Answers, progress: Progress) -> None:
    outcome = storing.carry_out(session.journal(), parsed, answers, upload.name, progress)
    lead, done = ("Imported.", f"{outcome.past.counts}.") if outcome.past else ("", "There was nothing new.")
    st.session_state[NEWS] = (lead, "\n".join([done, *outcome.remarks]), bool(outcome.past))
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1
    st.rerun()
