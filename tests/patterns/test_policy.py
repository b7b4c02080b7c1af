import numpy as np
import pytest

from journal.learning.fit import fit
from journal.learning.mixture import Estimate
from journal.learning.patterns import policy
from journal.learning.patterns.evidence import FALSE_ALARM, Shortfall
from tests.patterns.diaries import Life


def test_valuable_but_neglected_and_costly_but_frequent_depend_on_the_situation():
    life = Life(1, days=500)
    for habit, (share, effect) in enumerate([(0.12, 0.8), (0.6, -0.6), (0.6, 0.6), (0.12, -0.8)]):
        life.mood += effect * life.choose(habit, share)
    life.mood += 0.7 * life.choose(4, np.where(life.weekend, 0.1, 0.7)) - 0.4
    diary = life.diary()
    values = fit(diary).values(0.9)

    def mismatches(days, special):
        return {t.habit: t.mismatch for t in policy.tendencies(diary, values, days, special) if t.mismatch}

    always = {"habit 0": "neglected", "habit 1": "frequent"}
    assert mismatches(diary.logged, {}) == always
    assert mismatches(life.weekend, {}) == always | {"habit 4": "neglected"}
    assert mismatches(diary.logged, {"habit 0": Estimate(0, -0.2, 0.2)}) == {"habit 1": "frequent"}
    assert policy.tendencies(diary, values, life.day == life.day[0], {}) == Shortfall(1, policy.FEWEST_DAYS)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_cat_that_repeats_what_was_rewarded_is_told_from_one_that_does_the_reverse(sign):
    life, pull = Life(2, days=600), 0
    for day in range(600):
        life.done[day] = life.drawn(life.urge[day] + pull)
        pull = 0.7 * pull + sign * 0.8 * (life.mood[day] - 0.2) * (life.done[day] - 0.3)
    effect = policy.law_of_effect(fit(life.diary()), life.names)
    assert effect.p < FALSE_ALARM
    assert np.sign(effect.value) == sign


def test_the_practice_curve_follows_a_habit_that_grows():
    life = Life(3)
    life.choose(0, np.linspace(0.1, 0.9, 365))
    days, share = policy.practice(life.diary(), "habit 0")
    assert days[-1] == life.day[-1]
    assert np.nanmean(share[:20]) < 0.3 < 0.7 < share[-20:].mean()
