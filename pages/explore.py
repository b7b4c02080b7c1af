"""The Explore page."""

from journal.ui.parts import title

title("Explore")
