"""The Data page."""

from journal.ui.parts import title

title("Data")
