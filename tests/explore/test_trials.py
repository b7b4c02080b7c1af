"""The design and analysis of experiments, without a journal."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from benchmarks import experiments as simulated
from journal.errors import InvalidInputError
from journal.learning.explore import design
from journal.learning.explore.trial import Arm, analyse
from journal.model.explore import Experiment
from tests.episodes import TODAY, ago


def trial(schedule, block=1, lead_in=0):
    return Experiment("Walk", TODAY, schedule, block, lead_in, 1.0, 1.0)


def do_days(schedule):
    return np.array([letter == "D" for letter in schedule])


def result(experiment, reward, done=None, days=999):
    reward = np.array(reward, float)
    done = do_days(experiment.schedule) if done is None else np.array(done, bool)
    return analyse(experiment, ago(-days), reward, ~np.isnan(reward), done)


def test_the_result_goes_by_what_was_assigned():
    found = result(trial("DSSDDSSD"), [2, 0, 1, 0, np.nan, 1, 0, 2], done=[1, 0, 1, 0, 0, 0, 0, 1])
    assert (found.pairs, found.difference) == (3, (2 - 1 + 2) / 3)
    assert (found.do, found.skip) == (
        Arm(days=4, logged=3, kept=2, missing=1),
        Arm(days=4, logged=4, kept=3, missing=0),
    )
    assert (found.adherence, found.interval, found.finding) == (5 / 7, None, "can't tell")


def test_the_first_days_of_a_block_and_unfinished_pairs_do_not_count():
    assert result(trial("DDDSSS" * 2, 3, 1), [-2, 1, 2, 2, 0, 1] + [2] * 6, days=11).difference == 1


@pytest.mark.parametrize("sign", [1, -1])
def test_a_clear_effect_is_called_and_lies_in_the_interval(sign):
    schedule = design.Plan(design.SAME_DAY, 28, 1, 1).draw(0)
    reward = sign * do_days(schedule) + np.random.default_rng(0).normal(0, 0.4, 56)
    final, early = (result(trial(schedule), reward, days=days) for days in (56, 55))
    assert final.finding == early.finding == ("helps" if sign > 0 else "hurts")
    assert early.interval[0] < final.interval[0] < sign < final.interval[1] < early.interval[1]


def test_of_all_possible_schedules_at_most_one_in_twenty_slanders_a_useless_habit():
    reward = np.random.default_rng(1).normal(size=16)
    findings = [result(trial("".join(pairs)), reward).finding for pairs in product(("DS", "SD"), repeat=8)]
    assert 0.02 < 1 - findings.count("can't tell") / len(findings) <= 0.05


def test_identical_days_tell_nothing():
    assert result(trial("DS" * 20), np.ones(40)).finding == "can't tell"


def test_lopsided_gaps_widen_the_interval():
    schedule = "DS" * 20
    reward = np.random.default_rng(2).normal(size=40)
    reward[0:16:2] = np.nan
    lopsided = result(trial(schedule), reward)
    reward[1:16:2] = np.nan
    even = result(trial(schedule), reward)
    assert lopsided.difference == even.difference
    assert lopsided.interval[0] < even.interval[0] - 0.3


def test_a_useless_habit_is_rarely_called_even_if_skipped_on_bad_days_and_stopped_early():
    assert (
        simulated.share_found(simulated.USELESS["all three"], design.NEXT_DAY, range(9000, 9200), useful=False) <= 0.05
    )


@pytest.mark.parametrize("timing", design.TIMINGS, ids=lambda timing: timing.name)
def test_the_promised_power_holds(timing):
    assert simulated.share_found(simulated.Person(), timing, range(9000, 9100), useful=True) >= design.POWER


def test_a_noisier_or_patchier_diary_needs_longer_or_promises_less():
    noise = np.random.default_rng(0).normal(size=300)
    calm, noisy = (design.recommended(design.plans(sd * noise, design.SAME_DAY)) for sd in (0.4, 0.9))
    assert calm.days < noisy.days
    assert noisy.noise == pytest.approx(0.9 * np.sqrt(2), rel=0.1)
    whole, patchy = (
        design.plans(reward, design.SAME_DAY) for reward in (noise, np.where(np.arange(300) % 4, noise, np.nan))
    )
    assert all(one.detectable < other.detectable for one, other in zip(whole, patchy, strict=True))


@pytest.mark.parametrize("reward", [[], [np.nan] * 9, [1], [1] * 400, [2, -2] * 50, [1, *[np.nan] * 400, 1]])
@pytest.mark.parametrize("timing", design.TIMINGS, ids=lambda timing: timing.name)
def test_any_diary_gives_plans_that_can_be_run(reward, timing):
    for plan in design.plans(np.array(reward, float), timing):
        drawn = Experiment("Walk", TODAY, plan.draw(1), timing.block, timing.lead_in, plan.noise, plan.detectable)
        assert len(drawn.schedule) == plan.days == 2 * drawn.schedule.count("D")


def test_a_delayed_effect_gets_blocks():
    curves = ([1, 0.1], [0, 1], [0, 0, 0.2, 0.3, 0.3, 0.2], [0.1] * 30)
    assert tuple(design.timing_for(np.pad(curve, (0, 60 - len(curve)))) for curve in curves) == design.TIMINGS


@pytest.mark.parametrize(
    "fields", [{"schedule": "DD"}, {"schedule": ""}, {"block": 0}, {"lead_in": 1}, {"noise": np.nan}]
)
def test_a_damaged_experiment_is_refused(fields):
    with pytest.raises(InvalidInputError):
        replace(trial("DSSD"), **fields)
