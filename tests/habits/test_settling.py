import math

from journal.learning.reading.grades import PROBABLE, lean
from journal.learning.reading.settling import wait
from tests.habits.diaries import by_name, fitted, life

IDLE = {"Tea": [0], "Tidying": [0], "Chess": [0], "Friends": [0.5]}


def wait_for(days, habit, learning_rate=0):
    learned = fitted(days, learning_rate)
    return wait(learned, by_name(learned, 0.9)[habit])


def test_the_promised_wait_usually_shows_an_effect_of_the_promised_size():
    shown = []
    for seed in range(16):
        days = life(600, IDLE, seed, noise=0.7)
        found = wait_for(days[:45], "Tea")
        if found and not found.about_later:
            longer = days[: 45 + round(found.days)]
            longer = longer.assign(reward=longer["reward"] + found.size * longer["Tea"])
            shown.append(lean(by_name(fitted(longer))["Tea"].same_day.verdict) >= PROBABLE)
    assert len(shown) >= 10
    assert sum(shown) >= 0.7 * len(shown)


def test_settled_and_unmeasurable_habits_need_no_wait():
    days = life(400).assign(Teeth=1)
    assert wait_for(days, "Friends") is None
    assert wait_for(days, "Teeth") is None


def test_a_short_memory_never_gathers_enough():
    assert wait_for(life(200, IDLE, noise=0.9), "Tea", 0.2).days == math.inf
