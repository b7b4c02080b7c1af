"""The Settings page."""

import streamlit as st

from journal.ui.parts import title
from journal.ui.settings.day import show_day_settings
from journal.ui.settings.habits import show_habit_settings
from journal.ui.vault.lock import lock_section

title("Settings")
habits, day, privacy = st.tabs(["Habits", "Day and reminder", "Privacy"], key="settings-tab", on_change="rerun")
if habits.open:
    with habits:
        show_habit_settings()
elif day.open:
    with day:
        show_day_settings()
else:
    with privacy:
        lock_section()
