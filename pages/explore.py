"""The Explore page: suggestions, ideas, experiments and the meter."""

import streamlit as st

from journal.ui import session, waiting
from journal.ui.explore import ideas, meter, results, suggestions
from journal.ui.explore.experiments import WANTED
from journal.ui.parts import tabs, title

TABS = {"For you": suggestions.show, "Ideas": ideas.show, "Experiments": results.show, "Meter": meter.show}

title("Explore", "Only trying things can tell you what works now.")
if WANTED in st.session_state:
    st.session_state["explore-tab"] = "Experiments"
with waiting.updating():
    tabs("explore-tab", TABS, session.today())
