"""The words for the kinds of habit, on every page."""

KIND_QUESTION = "What kind of thing is it?"
KINDS = {"choice": "A choice", "circumstance": "A circumstance", "outcome": "A feeling"}
KIND_HINTS = {
    "choice": "A walk, a coffee, a call: measured, and yours to change.",
    "circumstance": "Work, illness, weather: measured, but never suggested.",
    "outcome": "Happy, tired: left out as an outcome, so that it takes no credit from your habits.",
}
