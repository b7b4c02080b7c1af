"""A month calendar and a year in pixels. A click on a day opens it."""

import calendar
import datetime as dt
from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from journal.model.episode import Selection
from journal.model.wording import day_name
from journal.services import drafts, episodes
from journal.ui import session
from journal.ui.editor import log_episode, topic_of
from journal.ui.timeline import show_timeline
from journal.ui.words import FACES, REWARDS, level, reward_name, signed

Cell = dict[str, str]
_grid = st.components.v2.component(
    "days", js=(Path(__file__).parents[1] / "assets/calendar.js").read_text("utf-8"), isolate_styles=False
)


def show_month(today: dt.date, first: dt.date, last: dt.date) -> None:
    """It opens at the last logged month, and reaches back to the one before the first, for filling in."""

    def number(day: dt.date) -> int:
        return 12 * day.year + day.month - 1

    months = range(number(max(today, last)), number(first) - 2, -1)
    names = {month: f"{calendar.month_name[month % 12 + 1]} {month // 12}" for month in months}
    year, month = divmod(_stepper("Month", names, number(last)), 12)
    days = [dt.date(year, month + 1, day + 1) for day in range(calendar.monthrange(year, month + 1)[1])]
    rewards = episodes.daily_rewards(session.journal(), days[0], days[-1])
    cells = [{"text": name, "style": "quiet"} for name in calendar.day_abbr] + [{"text": ""}] * days[0].weekday()
    for day in days:
        reward = rewards.get(day)
        mark = FACES[level(reward)] if reward is not None else "✎" if day in rewards else "\u00a0"
        cells.append(_cell(day, f"{day.day}\n{mark}", rewards, today))
    _show("month", f"{days[0]:%B %Y}", 7, cells, today)


def show_year(today: dt.date, first: dt.date, last: dt.date) -> None:
    years = range(max(today, last).year, first.year - 1, -1)
    year = _stepper("Year", {year: str(year) for year in years}, last.year)
    rewards = episodes.daily_rewards(session.journal(), dt.date(year, 1, 1), dt.date(year, 12, 31))
    cells = [{"text": name[:1], "style": "quiet"} for name in calendar.month_abbr]
    for number in range(1, 32):
        cells.append({"text": str(number), "style": "quiet"})
        for month in range(1, 13):
            if number > calendar.monthrange(year, month)[1]:
                cells.append({"text": ""})
                continue
            day = dt.date(year, month, number)
            reward = rewards.get(day)
            mark = signed(level(reward), 0) if reward is not None else "✎" if day in rewards else ""
            cells.append(_cell(day, mark, rewards, today))
    key = "".join(f'<li class="level{rating}">{signed(rating, 0)} {name}</li>' for rating, name in REWARDS.items())
    st.html(f'<ul class="chips key">{key}</ul>')
    _show("year", f"{year} in pixels", 13, cells, today)


def _stepper(label: str, names: Mapping[int, str], start: int) -> int:
    """A choice with a step back and a step forward beside it."""
    key = f"calendar-{label}"
    now: int = st.session_state[key] if st.session_state.get(key) in names else start

    def step(text: str, icon: str, to: int) -> None:
        move = st.session_state.__setitem__
        st.button(text, icon=icon, key=f"{key}-{text}", disabled=to not in names, on_click=move, args=(key, to))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"stepper-{label}", gap="xsmall"):
        step("Earlier", ":material/chevron_left:", now - 1)
        # A value put in the session state is sent only once. If the box is still loading then, it starts at its index.
        st.selectbox(label, list(names), list(names).index(now), names.__getitem__, key, label_visibility="collapsed")
        step("Later", ":material/chevron_right:", now + 1)
    return now


def _cell(day: dt.date, text: str, rewards: Mapping[dt.date, float | None], today: dt.date) -> Cell:
    if day > today and day not in rewards:
        return {"text": text, "style": "future quiet"}
    reward = rewards.get(day)
    return {
        "day": day.isoformat(),
        "text": text,
        "label": f"{day_name(day)}: {reward_name(reward) if day in rewards else 'Nothing logged'}",
        "style": ("" if reward is None else f"level{level(reward)}") + (" today" if day == today else ""),
    }


def _show(style: str, label: str, columns: int, cells: list[Cell], today: dt.date) -> None:
    data = {"style": style, "label": label, "columns": columns, "cells": cells}
    if clicked := _grid(key=f"{style}-grid", data=data, on_day_change=lambda: None).day:
        st.session_state["open-day"] = dt.date.fromisoformat(clicked)
    if day := st.session_state.get("open-day"):
        st.dialog(day_name(day), width="medium", on_dismiss=_close_day)(_show_day)(day, today)


def _close_day() -> None:
    st.session_state["open-day"] = st.session_state["adding"] = None


def _show_day(day: dt.date, today: dt.date) -> None:
    def set_adding(adding: dt.date | None = None) -> None:
        st.session_state["adding"] = adding

    show_timeline(episodes.find(session.journal(), Selection(days=(day,)))[::-1], today)
    if st.session_state.get("adding") == day or topic_of(day) in drafts.topics(session.journal()):
        log_episode(day, set_adding)
    else:
        st.button("Add an episode on this day", icon=":material/add:", on_click=set_adding, args=(day,))
