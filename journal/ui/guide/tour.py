"""The ideas of data/guide.toml, a chapter at a time."""

import streamlit as st

from journal.config import shipped
from journal.model.journal import Journal
from journal.ui.guide import numbers
from journal.ui.parts import heading, notice, say


def chapters() -> list[str]:
    return list(dict.fromkeys(idea["chapter"] for idea in shipped("guide")["ideas"]))


def show(chapter: str, journal: Journal) -> None:
    for idea in shipped("guide")["ideas"]:
        if idea["chapter"] == chapter:
            heading(idea["title"], idea["term"])
            say(idea["text"])
            notice(getattr(numbers, idea["numbers"])(journal), lead="In the demo:" if journal.demo else "For you:")
            st.page_link(
                f"pages/{idea['page']}.py",
                label=idea["link"],
                icon=":material/arrow_forward:",
                query_params=idea.get("query"),
            )
