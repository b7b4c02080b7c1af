"""The Settings page."""

from journal.ui.parts import title

title("Settings")
