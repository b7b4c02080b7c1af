"""The Settings page."""

from journal.ui.parts import tabs, title
from journal.ui.settings.day import show_day_settings
from journal.ui.settings.habits import show_habit_settings
from journal.ui.vault.lock import lock_section

title("Settings")
tabs("settings-tab", {"Habits": show_habit_settings, "Day and reminder": show_day_settings, "Privacy": lock_section})
