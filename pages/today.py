"""The Today page."""

from journal.ui.parts import title

title("Today")
