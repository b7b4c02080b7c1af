"""Setting an experiment up: which habits are open questions, the plans on offer, and drawing a schedule."""

import datetime as dt
import secrets

from journal.errors import InvalidInputError
from journal.learning.explore import design
from journal.learning.explore.design import Plan, Timing
from journal.learning.reading.grades import FIRM, PROBABLE, is_open, lean
from journal.learning.values import HabitValue
from journal.model.episode import Selection
from journal.model.explore import Experiment
from journal.model.journal import Journal
from journal.services import episodes, values
from journal.services.explore import experiments, limits
from journal.services.learning import learn
from journal.store import habits, records
from journal.store.database import writing


def candidates(journal: Journal) -> list[HabitValue]:
    """Habits that an experiment may be run on, open questions first. Nobody is assigned what is known to hurt."""
    reading = values.read(journal)
    allowed = [
        value
        for name, value in reading.values.items()
        if limits.may_experiment(reading.habits[name]) and lean(value.verdict) > -FIRM
    ]
    return sorted(allowed, key=lambda value: (not is_open(value.verdict), -value.sd * min(value.times_done, 10)))


def likely_timing(journal: Journal, value: HabitValue) -> Timing:
    """Blocks if the diary gives fair reason to think that the effect comes later; else single days."""
    if abs(lean(value.later.verdict)) < PROBABLE:
        return design.SAME_DAY
    timing = design.timing_for(learn(journal).fit.effect_curve(value.habit).value)
    return design.NEXT_DAY if timing == design.SAME_DAY else timing


def plans(journal: Journal, timing: Timing) -> list[Plan]:
    return design.plans(learn(journal).diary.reward, timing)


def first_day(journal: Journal, today: dt.date) -> dt.date:
    """Today if it is still unwritten, and otherwise tomorrow."""
    return today + dt.timedelta(episodes.count(journal, Selection(days=(today,))) > 0)


def start(journal: Journal, name: str, plan: Plan, today: dt.date) -> Experiment:
    """Draw a schedule and store it with its promise. One experiment runs at a time."""
    allowed = {value.habit for value in candidates(journal)}
    day, timing = first_day(journal, today), plan.timing
    with writing(journal) as db:
        habit = habits.named(db, name)
        if habit is None or habit.name not in allowed:
            raise InvalidInputError(f"Hindsight does not run experiments on {name}.")
        if any(experiments.is_on(other, today) for other in records.find(db, Experiment)):
            raise InvalidInputError("An experiment is running already. Let it finish, or stop it first.")
        schedule = plan.draw(secrets.randbits(64))
        experiment = Experiment(habit.name, day, schedule, timing.block, timing.lead_in, plan.noise, plan.detectable)
        records.put(db, experiment)
    return experiment
