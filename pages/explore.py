"""The Explore page: suggestions, ideas, experiments and the meter."""

import streamlit as st

from journal.ui import session
from journal.ui.explore import ideas, meter, results, suggestions
from journal.ui.explore.experiments import WANTED
from journal.ui.learner import while_learning
from journal.ui.parts import title

TABS = {"For you": suggestions.show, "Ideas": ideas.show, "Experiments": results.show, "Meter": meter.show}

title("Explore", "Only trying things can tell you what works now.")
if WANTED in st.session_state:
    st.session_state["explore-tab"] = "Experiments"
with while_learning():
    for tab, show in zip(st.tabs(list(TABS), key="explore-tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(session.today())
