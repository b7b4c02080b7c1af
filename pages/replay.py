"""The Replay page: today's cards, lessons, reviews and hindsight."""

from journal.ui import session
from journal.ui.parts import tabs, title
from journal.ui.replay.deck import show_deck
from journal.ui.replay.hindsight import show_hindsight
from journal.ui.replay.lessons import show_lessons
from journal.ui.replay.reviews import show_reviews

SECTIONS = {"Cards": show_deck, "Lessons": show_lessons, "Reviews": show_reviews, "Hindsight": show_hindsight}

title("Replay", "Two minutes with the days that can teach you most.")
tabs("replay-section", SECTIONS, session.today())
