"""The Guide page."""

from journal.ui.parts import title

title("Guide")
