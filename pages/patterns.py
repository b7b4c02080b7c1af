"""The Patterns page."""

from journal.ui.parts import title

title("Patterns")
