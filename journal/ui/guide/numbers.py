"""Each idea of the tour, put in the figures of one journal. Those of the first chapter need no fit."""

from collections.abc import Callable

import numpy as np

from journal.learning.explore.meter import UNSURE_TIMES
from journal.learning.patterns.evidence import Shortfall
from journal.learning.reading.grades import lean
from journal.learning.values import HabitValue
from journal.model.journal import Journal
from journal.model.wording import counted
from journal.services import history, settings
from journal.services.learning import learn, load_diary
from journal.services.patterns import situations
from journal.ui.habits import sentences
from journal.ui.patterns.cues import weekday_sentence
from journal.ui.patterns.curves import effect_sentence
from journal.ui.verdicts import interval, points, verdict_name
from journal.ui.words import signed


def agent(journal: Journal) -> str:
    diary = load_diary(journal)
    return f"{counted(len(diary.episodes.row), 'episode')} so far, on {counted(int(diary.logged.sum()), 'day')}."


def environment(journal: Journal) -> str:
    diary = load_diary(journal)
    weekend, week = (diary.reward[diary.rated & ((diary.weekday >= 5) == flag)] for flag in (True, False))
    marked = f"Circumstances noted: {sentences.names(tuple(situations.circumstance_names(journal))) or 'none yet'}."
    if not len(weekend) or not len(week):
        return marked
    return f"Weekends average {signed(weekend.mean())}, and other days {signed(week.mean())}. {marked}"


def state(journal: Journal) -> str:
    states = history.load(journal).state
    noted = int((~np.isnan(states)).sum())
    if not noted:
        return "No episode has a state yet. It is optional, and takes one tap."
    low = int((states <= -0.5).sum())  # as the faces round it
    return f"{low / noted:.0%} of the {counted(noted, 'episode')} with a state began low."


def action(journal: Journal) -> str:
    diary = load_diary(journal)
    habits = counted(int(diary.done.any(axis=0).sum()), "habit")
    return f"{habits}, and {diary.done.sum() / diary.logged.sum():.1f} of them on an average day."


def reward(journal: Journal) -> str:
    diary = load_diary(journal)
    rewards = diary.reward[diary.rated]
    return f"The average day is {signed(rewards.mean())}, and {np.mean(rewards > 0):.0%} are above okay."


def policy(journal: Journal) -> str:
    diary = load_diary(journal)
    weekend = diary.weekday >= 5
    week, end = (
        diary.done[days].sum(axis=0) / np.maximum(diary.tracked[days].sum(axis=0), 1) for days in (~weekend, weekend)
    )
    choice = np.isin(diary.habits, situations.choice_names(journal))
    habit = int(np.argmax(np.abs(end - week) * np.sqrt(diary.tracked.mean(axis=0)) + choice))
    return f"{diary.habits[habit]} comes up on {week[habit]:.0%} of weekdays and {end[habit]:.0%} of weekend days."


def value(journal: Journal) -> str:
    best = _most(journal, settings.load(journal).discount, lambda found: (abs(lean(found.verdict)), found.value))
    verdict = verdict_name(best.verdict).lower()
    return f"{best.habit} is worth {points(best.value)} points a time (likely {interval(best)}): {verdict}."


def delay(journal: Journal) -> str:
    slow = _most(journal, 1, lambda found: (abs(lean(found.later.verdict)), abs(found.later.value)))
    doubt = "" if lean(slow.later.verdict) else " No habit shows a clear later effect yet, so that may be chance."
    now, later = points(slow.same_day.value), points(slow.later.value)
    return f"{slow.habit} brings {now} on the day and {later} afterwards.{doubt}"


def discount(journal: Journal) -> str:
    saved = settings.load(journal).discount
    return f"The discount factor is {saved:.2f}. {sentences.horizon(saved)}"


def thorndike(journal: Journal) -> str:
    effect = situations.law_of_effect(journal)
    if isinstance(effect, Shortfall):
        return f"Whether rewarded habits get repeated will show after {effect.need} days with habits and a rating."
    return f"Do rewarded habits get repeated? {effect_sentence(effect)}"


def pavlov(journal: Journal) -> str:
    found = situations.weekdays(journal)
    return weekday_sentence([] if isinstance(found, Shortfall) else found)


def replay(journal: Journal) -> str:
    errors = learn(journal).fit.episodes.error
    return (
        f"{counted(int((np.abs(errors) >= 1).sum()), 'episode')} landed a whole point or more from what was expected."
    )


def exploration(journal: Journal) -> str:
    values = situations.values_of(learn(journal), "choice")
    barely = sum(found.times_done < UNSURE_TIMES for found in values)
    unsure = sum(found.low <= 0 <= found.high for found in values)
    return (
        f"Of {counted(len(values), 'habit')}, {unsure} could still turn out either good or bad,"
        f" and {barely or 'none'} {'has' if barely <= 1 else 'have'} been tried fewer than {UNSURE_TIMES} times."
    )


def memory(journal: Journal) -> str:
    learned = learn(journal)
    rate, chosen = learned.fit.learning_rate, learned.settings.learning_rate is not None
    why = "by your choice" if chosen else "because a shorter memory would not have predicted clearly better"
    return (
        f"Memory is about {sentences.span(1 / rate)}, {why}." if rate > 1e-5 else f"Nothing is being forgotten, {why}."
    )


def _most(journal: Journal, discount: float, key: Callable[[HabitValue], tuple[float, float]]) -> HabitValue:
    return max(learn(journal).fit.values(discount), key=lambda found: (found.reason is None, key(found)))
