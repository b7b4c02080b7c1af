"""The Patterns page: further questions about a life, one at a time."""

from journal.ui.parts import title
from journal.ui.patterns import cues, frame, goals, people, policy, week

# The first part needs no fit, so the page opens as quickly after ten years as after one month.
PARTS = {
    "Goals": goals.show,
    "Cues": cues.show,
    "Choices": policy.show,
    "People": people.show,
    "Plan": week.show,
}

title("Patterns", "Five questions, answered from your own journal.")
PARTS[frame.choose("Question", "part", list(PARTS))]()
