"""The ways in which real diaries mislead, each with a planted answer."""

import numpy as np
import pandas as pd
import pytest

from journal.learning.sources import Reason
from journal.simulation.lives import wander
from tests.learning.diaries import learn, quiet_days, value_of, with_effect

FIRM = ("helps", "hurts")


def low_morning_walks(seed, logged_share=1.0, state_shows_gym=True):
    """A walk adds 0.5 and is taken mostly when the day starts low. The gym adds 0.5 to the next day."""
    rng, days = np.random.default_rng(seed), quiet_days(730, seed + 100, ("gym", "read", "cook"))
    morning, after_gym = 0.8 * wander(rng, (730,), 0.5), 0.5 * days["gym"].shift(fill_value=0)
    state = (morning + state_shows_gym * after_gym + rng.normal(0, 0.3, 730)).round().clip(-2, 2)
    days["walk"] = (rng.random(730) < 1 / (1 + np.exp(2 * state))).astype(float)
    days["reward"] = morning + after_gym + 0.5 * days["walk"] + rng.normal(0, 0.4, 730)
    days["state"] = state.where(rng.random(730) < logged_share)
    return days


@pytest.mark.parametrize("seed", range(3))
def test_logged_states_rescue_a_walk_taken_on_low_mornings(seed):
    days = low_morning_walks(seed)
    assert value_of(days.drop(columns="state"), "walk").value < 0.1
    walk = value_of(days, "walk")
    assert walk.value == pytest.approx(0.5, abs=0.15)
    assert walk.verdict == "helps"


@pytest.mark.parametrize("state_shows_gym", [True, False])
@pytest.mark.parametrize("logged_share", [0.3, 0.6, 1])
def test_some_states_still_help_and_leave_delayed_effects_alone(logged_share, state_shows_gym):
    walk, gym = learn(low_morning_walks(3, logged_share, state_shows_gym)).values(0.9, ["walk", "gym"])
    assert walk.value == pytest.approx(0.5, abs=0.2)
    assert gym.later.value == pytest.approx(0.45, abs=0.12)


def flipping(length, flip, size=0.8):
    days = quiet_days(length)
    days["reward"] += days["walk"] * np.where(np.arange(length) < flip, size, -size)
    return days


def test_a_flip_is_followed_sooner_at_a_high_rate_and_more_steadily_at_a_low_one():
    fit = learn(flipping(900, 500), 0)
    quick, steady = (fit.history("walk", 0.9, rate) for rate in (0.03, 0.003))
    flip = fit.diary.days[500]

    def days_to_follow(band):
        return band.at[(band.at > flip) & (band.value < -0.2)][0] - flip

    def wobble(band):
        return band.value[(band.at > flip - 350) & (band.at < flip)].std()

    assert days_to_follow(quick) < 100 < days_to_follow(steady)
    assert wobble(steady) < wobble(quick) / 2


def test_the_learning_rate_decides_how_much_a_recent_flip_counts():
    values = [value_of(flipping(620, 500), "walk", learning_rate=rate).value for rate in (0, 0.005, 0.03)]
    assert values[0] > 0.3 > values[1] > -0.3 > values[2]


def test_the_automatic_rate_forgets_only_when_life_has_changed():
    assert learn(with_effect(quiet_days(900), "walk", [0.8])).learning_rate == 0
    assert learn(quiet_days(900)).learning_rate == 0
    changed = learn(flipping(900, 500))
    assert 0 < changed.learning_rate <= 0.02
    assert changed.values(0.9)[0].verdict == "hurts"
    errors = {score.rate: score.error for score in changed.rate_scores}
    assert errors[changed.learning_rate] < min(errors[0], errors[0.2])


def coffee_days(choices=(0, 0, 2, 2, 2, 6)):
    days = quiet_days(730)
    days["coffee"] = np.random.default_rng(1).choice(choices, 730)
    days["reward"] += days["coffee"].map({0: 0, 2: 0.4, 6: -0.5})
    return days


def test_two_coffees_and_six_differ():
    fit = learn(coffee_days())
    coffee, curve = fit.values(0.9, ["coffee"])[0], fit.dose_response("coffee", 0.9)
    assert (coffee.usual_amount, coffee.value) == (2, pytest.approx(0.4, abs=0.1))
    assert curve.at == pytest.approx([2, 6])
    assert curve.value == pytest.approx([0.4, -0.5], abs=0.12)
    assert fit.dose_response("walk", 0.9) is None


def test_amounts_are_compared_even_for_a_habit_done_every_day():
    fit = learn(coffee_days((2, 2, 6)))
    assert fit.values(0.9, ["coffee"])[0].reason is Reason.ALWAYS
    assert fit.dose_response("coffee", 0.9).value == pytest.approx([0, -0.9], abs=0.12)


def test_minutes_against_hours_changes_nothing():
    days = quiet_days()
    days["walk"] *= np.random.default_rng(1).integers(10, 120, len(days))
    days["reward"] += days["walk"] / 100
    minutes, hours = value_of(days, "walk"), value_of(days.assign(walk=days["walk"] / 60), "walk")
    assert (hours.value, hours.low, hours.high) == (minutes.value, minutes.low, minutes.high)
    assert minutes.value == pytest.approx(minutes.usual_amount / 100, abs=0.15)


def three_episodes_a_day(seed, lifts_whole_day, length=200):
    """A walk in one of the day's episodes adds 0.3 to the day's mean, through that episode or through all three."""
    rng, days = np.random.default_rng(seed), quiet_days(length, seed + 100, noise=0.8)
    episodes = days.loc[days.index.repeat(3)].copy()
    for habit in days.columns.drop("reward"):
        episodes[habit] *= np.tile(np.arange(3), length) == rng.integers(0, 3, length).repeat(3)
    lift = 0.3 * days["walk"].to_numpy().repeat(3) if lifts_whole_day else 0.9 * episodes["walk"]
    episodes["reward"] += lift + rng.normal(0, 0.3, 3 * length)
    return episodes


def test_several_episodes_a_day_sharpen_the_estimate():
    lives = [three_episodes_a_day(seed, False) for seed in range(4)]
    apart = [value_of(life, "walk").same_day for life in lives]
    merged = [
        value_of(life.groupby(level=0).max().assign(reward=life["reward"].groupby(level=0).mean()), "walk").same_day
        for life in lives
    ]
    for measure in (lambda part: part.high - part.low, lambda part: abs(part.value - 0.3)):
        assert sum(map(measure, apart)) < 0.7 * sum(map(measure, merged))


def test_an_effect_on_the_whole_day_survives_episodes_that_look_alike():
    values = [value_of(three_episodes_a_day(seed, True, 600), "walk").same_day.value for seed in range(4)]
    assert np.mean(values) == pytest.approx(0.3, abs=0.07)


def test_unlogged_days_and_a_year_away_are_unknown():
    walks = []
    for seed in range(6):
        days = with_effect(quiet_days(1100, seed), "walk", [0.5, 0.3])
        days["reward"] += 3 + 0.5 * (np.arange(1100) > 500)
        walk, *others = learn(pd.concat([days[:365], days[730:]]).sample(frac=0.7, random_state=0)).values(0.9)
        assert walk.times_done + walk.times_skipped <= 515
        assert not any(other.verdict in FIRM for other in others)
        walks.append(walk.value)
    assert np.mean(walks) == pytest.approx(0.77, abs=0.08)


def test_the_time_before_a_habit_was_tracked_is_unknown():
    days = with_effect(quiet_days(900), "walk", [0.5])
    days.loc[days.index[:600], ["walk", "read"]] = 0
    days.loc[days.index[600:], "reward"] += 0.6  # life improved just as tracking began
    walk, read = learn(days).values(0.9, ["walk", "read"])
    assert walk.value == pytest.approx(0.5, abs=0.15)
    assert walk.times_done + walk.times_skipped <= 300
    assert read.value == pytest.approx(0, abs=0.08)


def test_months_of_ratings_alone_are_unknown():
    days = with_effect(quiet_days(600), "walk", [0.5])
    days.loc[days.index[150:450], days.columns.drop("reward")] = 0
    walk = value_of(days, "walk")
    assert walk.times_done + walk.times_skipped <= 300
    assert walk.value == pytest.approx(0.5, abs=0.12)


def test_habits_that_always_come_together_are_inseparable():
    days = with_effect(quiet_days(), "walk", [0.6])
    walk, podcast, sofa = learn(days.assign(podcast=days["walk"], sofa=1 - days["walk"])).values(
        0.9, ["walk", "podcast", "sofa"]
    )
    assert {walk.verdict, podcast.verdict, sofa.verdict} == {"inseparable"}
    assert walk.inseparable_from == ("podcast", "sofa")
    assert walk.value == podcast.value == -sofa.value
    assert (walk.together.verdict, sofa.together.verdict) == FIRM
    assert walk.together.value == pytest.approx(0.6, abs=0.1)
    assert walk.low <= 0 < 0.55 < walk.high


def test_a_companion_that_is_sometimes_absent_is_told_apart():
    days = with_effect(quiet_days(730), "walk", [0.6])
    days["podcast"] = days["walk"].where(np.random.default_rng(1).random(730) < 0.8, days["read"])
    walk, podcast = learn(days).values(0.9, ["walk", "podcast"])
    assert walk.verdict == "helps"
    assert podcast.value == pytest.approx(0, abs=0.05)


def test_a_habit_done_every_day_or_twice_ever_is_unmeasurable():
    days = quiet_days().assign(teeth=1.0, skydive=0.0)
    days.loc[days.index[[40, 200]], ["skydive", "reward"]] = 1, 2
    teeth, skydive = learn(days).values(0.9, ["teeth", "skydive"])
    assert (teeth.verdict, teeth.reason) == ("unmeasurable", Reason.ALWAYS)
    assert (skydive.verdict, skydive.reason) == ("unmeasurable", Reason.RARE)
    assert skydive.low < skydive.value == 0 < skydive.high


def test_a_few_remarkable_days_earn_no_firm_verdict():
    days = quiet_days().assign(wedding=0.0)
    days.loc[days.index[[40, 100, 170, 300]], ["wedding", "reward"]] = 1, 2
    assert value_of(days, "wedding").verdict == "probably helps"


def test_weekends_are_not_credited_to_weekend_habits():
    days = quiet_days(730)
    weekend = days.index.day_of_week >= 5
    days["brunch"] = (np.random.default_rng(1).random(730) < np.where(weekend, 0.8, 0.1)).astype(float)
    fit = learn(days.assign(reward=days["reward"] + 0.7 * weekend))
    assert fit.values(0.9, ["brunch"])[0].value == pytest.approx(0, abs=0.05)
    assert fit.weekday_effects().value == pytest.approx([-0.2] * 5 + [0.5] * 2, abs=0.1)


@pytest.mark.parametrize("days_apart", [5, 10, 20])
def test_a_nearly_constant_companion_is_seldom_given_a_firm_verdict(days_apart):
    verdicts = []
    for seed in range(10):
        days = with_effect(quiet_days(365, seed), "walk", [0.5])
        apart = np.random.default_rng(seed).permutation(365) < days_apart
        verdicts.append(value_of(days.assign(podcast=days["walk"].mask(apart, 1 - days["walk"])), "podcast").verdict)
    assert sum(verdict in FIRM for verdict in verdicts) <= 1
