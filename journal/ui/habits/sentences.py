"""What the journal says about a habit, in plain sentences. They report what was observed, and never claim proof."""

import math

from journal.learning.reading import settling, timing
from journal.learning.reading.amounts import Extremes
from journal.learning.reading.findings import Finding, Topic
from journal.learning.reading.grades import FIRM, POSSIBLE, PROBABLE, lean
from journal.learning.reading.timing import Pattern, Promise, Timing
from journal.learning.sources import FEWEST_DAYS, FEWEST_RATED_DAYS, Reason
from journal.learning.values import Graded, HabitValue, Verdict
from journal.model.wording import counted, listed
from journal.services.values import Reading
from journal.ui.habits.plain_facts import explanation
from journal.ui.verdicts import MEANINGS, interval, points, verdict_name

EVIDENCE = {POSSIBLE: "Only a hint", PROBABLE: "Fair evidence", FIRM: "Strong evidence"}
_PATTERNS = {
    Pattern.INVESTMENT: ("Costs now, pays later", "good"),
    Pattern.TEMPTATION: ("Pleases now, costs later", "bad"),
    Pattern.GOOD: ("Goes with better days", "good"),
    Pattern.BAD: ("Goes with worse days", "bad"),
}
_MOST_NAMES = 4
_FEW_TIMES = 100
_LONGEST_WAIT = 730  # days; past this a figure would only pretend to be precise


def size(number: float) -> str:
    """A reward without its sign."""
    return points(abs(number)).lstrip("+")


def span(days: float) -> str:
    """A length of time, rounded as people say it."""
    for unit, length, up_to in (("day", 1, 14), ("week", 7, 63), ("month", 30.4, 700)):
        if days < up_to:
            return counted(max(round(days / length), 1), unit)
    return counted(round(days / 365), "year")


def names(habits: tuple[str, ...]) -> str:
    """A few names, and a count of the rest."""
    rest = len(habits) - _MOST_NAMES
    return listed([*habits[:_MOST_NAMES], *([counted(rest, "other")] if rest > 0 else [])])


def finding(reading: Reading, found: Finding) -> str:
    if found.amounts:
        return amounts(found.amounts, reading.habits[found.habit].unit)
    facts = reading.facts[found.habit]
    looks = f"Days with it average {size(facts.gap)} points {'higher' if facts.gap > 0 else 'lower'}"
    if found.topic == Topic.MIRAGE:
        return f"{looks}, but that may not be its doing. {explanation(facts.explanations[0])}"
    if found.topic == Topic.FIRST_LOOK:
        return f"{looks} so far. That could still be chance. {wait(reading, found.habit)}".strip()
    return effect(reading, found.habit)


def effect(reading: Reading, habit: str) -> str:
    """What a habit seems to do, with the day itself and the days after told apart."""
    value, found = reading.value(habit), reading.timing(habit)
    if value.reason:
        return unmeasurable(value)
    if value.together:
        return inseparable(reading, reading.undiscounted[habit])
    if not found.pattern:
        if value.verdict == Verdict.ABOUT_NOTHING:
            return f"It seems to make little difference: its value is likely within {interval(value)}."
        if value.verdict == Verdict.UNCLEAR and found.now.verdict == Verdict.ABOUT_NOTHING:
            return "It seems to make little difference on the day. Later days are still unclear."
        return MEANINGS[value.verdict]
    delay = timing.delay(reading.fit, habit)
    after = "afterwards, mostly " + ("the next day" if delay == 1 else f"within {span(delay)}")
    clauses: list[str] = []
    for part, when in ((found.now, "on the day"), (found.later, after)):
        if not lean(part.verdict):
            continue
        if not clauses:
            what = f"{'add' if part.value > 0 else 'cost'} {size(part.value)} points"
        elif found.two_sided:
            what = f"{'return' if part.value > 0 else 'cost'} {size(part.value)}"
        else:
            what = f"another {size(part.value)}"
        clauses.append(f"{what} {when}{_doubt(part, found.strength)}")
    # A cost on the day may be an investment whose payoff has yet to show.
    open_ended = found.half_known or (lean(found.now.verdict) < 0 and found.later.verdict == Verdict.UNCLEAR)
    rest = f" {'Later days are' if lean(found.now.verdict) else 'The day itself is'} still unclear." * open_ended
    return f"It {'may' if found.strength == POSSIBLE else 'seems to'} {' and '.join(clauses)}.{rest}"


def label(found: Timing) -> tuple[str, str]:
    """A few words for a habit's pattern, and their tone."""
    if found.pattern is None:
        return "No clear pattern", "neutral"
    if found.half_known:
        part, when = (found.now, "on the day") if lean(found.now.verdict) else (found.later, "later")
        return f"{'Better' if part.value > 0 else 'Worse'} {when}", "neutral"
    words, tone = _PATTERNS[found.pattern]
    return words + unsure(found), tone


def unsure(found: Timing) -> str:
    """A question mark for a pattern that rests on a hint."""
    return "?" * ((min(found.grades) if found.two_sided else found.strength) == POSSIBLE)


def evidence(found: Timing) -> str:
    """The grade of the evidence, for each side if they differ."""
    now, later = found.grades
    if now and later and now != later:
        return f"{EVIDENCE[now]} for the day, {EVIDENCE[later].lower()} for later"
    return EVIDENCE[found.strength]


def _doubt(part: Graded, strength: int) -> str:
    return " (less sure)" if abs(lean(part.verdict)) < strength else ""


def amount(number: float, unit: str = "") -> str:
    """An amount to four significant figures, which hides the learner's rounding."""
    return f"{float(f'{number:.4g}'):,.10g} {unit}".rstrip()


def amounts(found: Extremes | None, unit: str) -> str:
    if found is None:
        return "Your journal cannot yet tell the amounts apart."
    low, high = sorted((found.best, found.worst))
    return (
        f"{amount(high, unit)} in a day seems to go {'better' if high == found.best else 'worse'} than {amount(low)}."
    )


def unmeasurable(value: HabitValue) -> str:
    if value.reason == Reason.FEW_RATINGS:
        return f"It can be measured once {FEWEST_RATED_DAYS} days are rated."
    if value.reason == Reason.SAME_RATING:
        return "Every day has the same reward so far, so there is no difference to explain."
    if value.reason == Reason.ALWAYS:
        return "It is there nearly every day, so there is nothing to compare it with. That does not make it worthless."
    done = f"It has been logged on {counted(value.times_done, 'day')}" if value.times_done else "It is not logged yet"
    return f"{done}. Measuring starts after {FEWEST_DAYS} days with it."


def inseparable(reading: Reading, value: HabitValue) -> str:
    """Which habits this one cannot be told from, and what they come to between them."""
    diary = reading.fit.diary
    did = diary.done[:, diary.habits.index(value.habit)]
    shared = {name: diary.done[did, diary.habits.index(name)].mean() > 0.5 for name in value.inseparable_from}
    ties = [
        f"{verb} {names(others)}"
        for verb, along in (("comes with", True), ("takes the place of", False))
        if (others := tuple(name for name in shared if shared[name] == along))
    ]
    whole = value.together or value
    return (
        f"So far it nearly always {' and '.join(ties)}, so your journal cannot yet tell which one matters. "
        f"As a whole that comes to {points(whole.value)} ({verdict_name(whole.verdict).lower()}). "
        "Days that happen to break the pattern will help to separate them."
    )


def wait(reading: Reading, habit: str) -> str:
    """Roughly what would settle an open verdict. It is empty for one that is not open."""
    found = settling.wait(reading.fit, reading.value(habit))
    if found is None:
        return ""
    effect = (
        "whether it matters over the following days"
        if found.about_later
        else f"a {found.size:g}-point effect on the day"
    )
    if math.isinf(found.days):
        return f"Your memory setting forgets too fast to ever show {effect}. A longer memory could."
    if found.days > _LONGEST_WAIT and found.days * found.pace <= _FEW_TIMES:
        times = counted(math.ceil(found.days * found.pace), "more day")
        return f"About {times} with it should show {effect}. At your pace that takes years."
    if found.days > _LONGEST_WAIT:
        return f"At your pace it would take over two more years to show {effect}."
    if_any = "" if found.about_later else ", if there is one"
    return f"About {span(found.days)} more at your pace should show {effect}{if_any}."


def due(found: Promise) -> str:
    """How much is on its way, and when."""
    when = "tomorrow" if found.days == 1 else f"over the next {span(found.days)}"
    return f"about {size(found.total.value)} points {when}"


def promise(found: Promise) -> str:
    return (
        f"If your pattern holds, what you have already done will bring {due(found)} (likely {interval(found.total)})."
    )


def flip(reading: Reading, habit: str) -> str:
    """How a habit's value depends on how far ahead you care."""
    found = reading.timing(habit)
    turn = timing.flip(reading.fit, found)
    if turn is not None:
        before, after = ("a cost", "a gain") if found.pattern == Pattern.INVESTMENT else ("a gain", "a cost")
        return f"It flips from {before} to {after} at about {turn:.2f}. You are at {reading.settings.discount:.2f}."
    if found.pattern:
        other = "cost" if (lean(found.now.verdict) or lean(found.later.verdict)) > 0 else "gain"
        return f"No good evidence shows it turning into a {other}, at any setting."
    return "The evidence is too thin to say that its sign flips anywhere."


def horizon(discount: float) -> str:
    """What a discount means."""
    if discount == 0:
        return "Only today counts."
    if discount == 1:
        return "Later counts just as much as now."
    if discount < 0.7:
        return f"Mostly today: tomorrow counts {discount:.0%} as much."
    reach = "Later counts more than now" if discount > 1 else f"You look about {span(1 / (1 - discount))} ahead"
    return f"{reach}: a day next week counts {discount**7:.0%} as much as today."
