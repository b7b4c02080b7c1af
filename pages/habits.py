"""The Habits page."""

from journal.ui.parts import title

title("Habits")
