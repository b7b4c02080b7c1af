"""A habit's average with and without, as trackers show it, and why our estimate differs."""

from journal.learning.reading.facts import Cause, Explanation, Facts
from journal.learning.reading.grades import lean
from journal.learning.values import HabitValue
from journal.model.wording import counted
from journal.services.values import Reading
from journal.ui.habits import parts
from journal.ui.parts import heading, say
from journal.ui.verdicts import points


def show(reading: Reading, value: HabitValue) -> None:
    facts = reading.facts[value.habit]
    if not facts.comparable:
        return
    heading("The plain facts", "with and without", level=3)
    ours = "" if value.reason or value.together else f"we estimate {points(value.same_day.value)}"
    parts.tiles(
        ("Average with", points(facts.mean_with), counted(facts.days_with, "day")),
        ("Average without", points(facts.mean_without), counted(facts.days_without, "day")),
        ("Plain gap", points(facts.gap), ours),
    )
    if reasons := difference(facts, reading.undiscounted[value.habit]):
        say(" ".join(reasons))


def difference(facts: Facts, value: HabitValue) -> list[str]:
    """Why the plain gap is not our estimate for the day, or that it is."""
    if value.reason or value.together:
        return []
    if not facts.differs:
        said = ["The plain gap and our estimate agree about the day itself."]
    else:
        said = [explanation(one) for one in facts.explanations]
        if said:
            said.append("Our estimate allows for that.")
        elif facts.could_be_chance:
            fewest = min(facts.days_with, facts.days_without)
            side = "with" if fewest == facts.days_with else "without"
            said = [f"With {counted(fewest, 'day')} {side} it, chance could explain why our estimate differs."]
        else:
            said = [
                "No one thing explains why our estimate differs. It allows for weekdays, mood and all other habits."
            ]
    if lean(value.later.verdict):
        said.append("The plain gap misses what comes on later days.")
    return said


def explanation(found: Explanation) -> str:
    """One thing that sets a habit's days apart, with the figures to check it by."""
    more = found.with_it > found.without_it
    shares = f"({found.with_it:.0%} of its days, against {found.without_it:.0%})"
    means = f"({points(found.with_it)} against {points(found.without_it)})"
    better, often = ("better", "more often") if more else ("worse", "less often")
    those = f"and those tend to be {'better' if (found.part > 0) == more else 'worse'} days"
    return {
        Cause.WEEKEND: f"It falls {often} on weekends {shares}, {those}.",
        Cause.COMPANION: f"It comes {often} with {found.companion} {shares}, {those}.",
        Cause.STATE: f"You show up feeling {'better' if more else 'lower'} beforehand on its days {means}.",
        Cause.DAY_BEFORE: f"It tends to follow {better} days {means}.",
        Cause.PERIOD: f"It belongs to stretches of life that were {better} overall {means}.",
        Cause.FORGETTING: f"Your memory setting favours recent days, when the averages differ {means}.",
    }[found.cause]
