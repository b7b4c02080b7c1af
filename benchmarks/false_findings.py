"""How often each part of the Patterns page finds something in simulated diaries where nothing is there.

    python -m benchmarks.false_findings --days 90 365 1095 --lives 200

A life counts against a part if that part makes even one clear claim about it.
"""

import argparse

import numpy as np

from journal.learning.fit import fit
from journal.learning.patterns import cues, goals, people, policy, score, starts
from journal.learning.patterns.evidence import FALSE_ALARM, Shortfall
from journal.model.settings import DEFAULT_DISCOUNT
from journal.services.learning import diary_of
from journal.simulation.lives import wander
from tests.patterns.diaries import Life, rounded


def found(answer, claim) -> bool:
    return not isinstance(answer, Shortfall) and any(map(claim, answer))


def any_cue(diary, situations) -> bool:
    return found(cues.forecasts(diary, dict(enumerate(situations)), DEFAULT_DISCOUNT), lambda cue: cue.clear)


def states(life: Life) -> bool:
    """States come in spells of their own, unrelated to reward."""
    life.state = rounded(life.another_mood())
    diary = life.diary()
    return any_cue(diary, [cues.by_state(diary, level) for level in range(-2, 3)])


def weekdays(life: Life) -> bool:
    diary = life.diary()
    return any_cue(diary, cues.by_weekday(diary))


def circumstances(life: Life) -> bool:
    """Twelve of them come and go in long spells, as mood does."""
    life.done = life.drawn(life.urge + 2 * wander(life.rng, life.urge.shape, 0.98))
    diary = life.diary()
    return any_cue(diary, [cues.by_habit(diary, name) for name in diary.habits])


def low_and_high_starts(life: Life) -> bool:
    """States follow mood and steer what is done. Two habits matter, but equally on any start."""
    life.log_states()
    life.done = life.drawn(life.urge + np.outer(life.state, life.rng.choice([-0.7, 0, 0.7], len(life.names))))
    life.mood += life.done[:, :2] @ [0.4, -0.4]
    learned = fit(life.diary())
    return found(starts.splits(learned, learned.values(DEFAULT_DISCOUNT)), bool)


def neglected_or_frequent(life: Life) -> bool:
    """Weekends lift mood and change what is done."""
    life.mood += 0.5 * life.weekend
    life.done = life.drawn(life.urge + np.outer(life.weekend, life.rng.choice([-2, 0, 2], len(life.names))))
    diary = life.diary()
    tendencies = policy.tendencies(diary, fit(diary).values(DEFAULT_DISCOUNT), diary.logged, {})
    return found(tendencies, lambda tendency: tendency.mismatch)


def law_of_effect(life: Life) -> bool:
    """More of everything is done after a good day, whatever was done on it."""
    life.done = life.drawn(life.urge + 0.5 * np.roll(life.mood, 1)[:, None])
    effect = policy.law_of_effect(fit(life.diary()), life.names)
    return not isinstance(effect, Shortfall) and effect.p <= FALSE_ALARM


def shared_habits(life: Life) -> bool:
    """My guess at their reward follows my own, and weekends are better for both of us."""
    life.done = life.drawn(life.urge + np.outer(life.weekend, life.rng.choice([-2, 0, 2], len(life.names))))
    mine = life.mood + 0.5 * life.weekend
    theirs = np.where(life.rng.random(len(mine)) < 0.4, mine + life.rng.normal(0, 0.4, len(mine)), np.nan)
    answer = people.together(life.day, rounded(mine), rounded(theirs), dict(zip(life.names, life.done.T, strict=True)))
    return not isinstance(answer, Shortfall) and any(shared.suits for shared in answer.habits.values())


def neglected_goal(life: Life) -> bool:
    """Four goals of equal weight are equally likely to be served on any day, in spells of a few days."""
    for name in "abcd":
        life.rate_goal(name, 0.2 + wander(life.rng, life.day.shape, 0.6), share=0.6)
    return found(goals.attention(life.history()), lambda goal: goal.neglected)


def habits_and_goals(life: Life) -> bool:
    for name in "abcd":
        life.rate_goal(name, life.another_mood(), share=0.6)
    history = life.history()
    diaries = {goal.name: diary_of(history, goals.ratings_of(history, i)) for i, goal in enumerate(history.goals)}
    return bool(goals.services({name: fit(diary).values(DEFAULT_DISCOUNT) for name, diary in diaries.items()}))


def life_has_changed(life: Life) -> bool:
    diary = life.diary()
    return score.score([score.replay_week(diary, day, None) for day in score.mondays(diary)[-score.KEPT :]]).changed


PARTS = (
    neglected_goal, habits_and_goals, states, weekdays, circumstances, low_and_high_starts,
    neglected_or_frequent, law_of_effect, shared_habits, life_has_changed,
)  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--days", type=int, nargs="+", default=[90, 365])
    parser.add_argument("--lives", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--parts", nargs="+", choices=[part.__name__ for part in PARTS])
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.lives)
    print(f"{'days':24}", *(f"{days:>6}" for days in arguments.days))
    for part in PARTS:
        if part.__name__ in (arguments.parts or [part.__name__]):
            rates = [np.mean([part(Life(seed, days)) for seed in seeds]) for days in arguments.days]
            print(f"{part.__name__:24}", *(f"{rate:6.1%}" for rate in rates), flush=True)


if __name__ == "__main__":
    main()
