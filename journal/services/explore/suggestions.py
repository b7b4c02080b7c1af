"""What to suggest today, and why."""

import datetime as dt
import hashlib
from collections import Counter
from typing import get_args

import numpy as np

from journal.learning.explore import policy
from journal.learning.explore.prospects import prospects
from journal.model.explore import Choice, Effort, Idea, SuggestionKind
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.text import name_key
from journal.services.cache import remembered
from journal.services.explore import choices, experiments, ideas, limits, meter, reasons
from journal.services.explore.choices import Suggestion
from journal.services.learning import learn

_QUICK_MINUTES = 30


def ranked(journal: Journal, today: dt.date) -> list[Suggestion]:
    """Everything worth suggesting, best first."""
    learned, day, answers = learn(journal), today.toordinal(), choices.everything(journal)
    fit, diary, discount = learned.fit, learned.diary, learned.settings.discount
    outlook = remembered(journal, "prospects", (fit, discount, day), lambda: prospects(fit, discount, day))
    taken = {c.habit for c in answers if c.answer in ("accepted", "done") and (today - c.day).days < policy.NUDGE_DAYS}
    nudged = np.array([name in taken for name in diary.habits], bool)
    held = [each.suggestion for each in (*choices.set_aside(journal, today), *choices.waiting(journal, today))]
    barred = {name_key(name) for name in (*(each.name for each in held), *_under_study(journal, today))}
    allowed = {
        habit.name for habit in learned.history.habits if limits.may_suggest(habit) and barred.isdisjoint(_keys(habit))
    }
    found = []
    for pick in policy.rank(diary, outlook, nudged, meter.read(journal, today).shortfall, day):
        if pick.habit is None:
            untried = _untried(journal, learned.history.habits, answers, today)
            found += [each for each in untried if name_key(each.name) not in barred]
        elif diary.habits[pick.habit] in allowed:
            found.append(Suggestion(diary.habits[pick.habit], pick.kind, reasons.for_habit(pick, outlook, today)))
    return found


def leading(journal: Journal, today: dt.date) -> list[Suggestion]:
    """The best of each kind, best first."""
    best: dict[SuggestionKind, Suggestion] = {}
    for suggestion in ranked(journal, today):
        best.setdefault(suggestion.kind, suggestion)
    return list(best.values())


def awaiting_consent(journal: Journal) -> list[Habit]:
    """Habits that could be suggested, if I said that they are fair game. Those done most come first."""
    history = learn(journal).history
    times = np.bincount(history.actions.target, minlength=len(history.habits))
    by_use = (history.habits[place] for place in np.argsort(-times, kind="stable"))
    return [habit for habit in by_use if not habit.fair_game and limits.could_suggest(habit)]


def _keys(habit: Habit) -> set[str]:
    return {name_key(name) for name in (habit.name, *habit.former_names)}


def _under_study(journal: Journal, today: dt.date) -> list[str]:
    """A habit whose days are being assigned, and those whose last clear result was that they hurt."""
    barred = {}
    for experiment in reversed(experiments.everything(journal)):
        if experiments.is_on(experiment, today):
            barred[experiment.habit] = True
        elif (finding := experiments.result(journal, experiment, today).finding) != "can't tell":
            barred[experiment.habit] = finding == "hurts"
    return [name for name, is_barred in barred.items() if is_barred]


def _untried(journal: Journal, habits: tuple[Habit, ...], answers: list[Choice], today: dt.date) -> list[Suggestion]:
    """Ideas that are not yet habits. The learner is equally unsure of them all, so they are ordered for variety.

    My own come first, then small steps, from the areas of life that I have tried least. Ties take turns by the day.
    """
    known, own = ideas.everything(journal), {idea.id for idea in ideas.own(journal)}
    names = set().union(*map(_keys, habits))
    tried = {choice.idea for choice in answers if choice.answer == "done"}
    tried |= {idea.id for idea in known.values() if name_key(idea.name) in names}
    by_area = Counter(idea.area for idea in known.values() if idea.id in tried)

    def place(idea: Idea) -> tuple[bool, int, bytes]:
        size = get_args(Effort).index(idea.effort) + (idea.minutes > _QUICK_MINUTES) + (idea.cost != "free")
        return idea.id not in own, by_area[idea.area] + size, hashlib.sha256(f"{today} {idea.id}".encode()).digest()

    waiting = [idea for idea in known.values() if idea.id not in tried and ideas.is_safe(idea)]
    return [Suggestion(idea.name, "new", reasons.for_idea(idea.id in own), idea) for idea in sorted(waiting, key=place)]
