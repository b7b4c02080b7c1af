"""The Replay page."""

from journal.ui.parts import title

title("Replay")
