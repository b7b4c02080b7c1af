"""The Journal page."""

from journal.ui.parts import title

title("Journal")
