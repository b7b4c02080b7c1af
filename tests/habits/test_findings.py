import numpy as np
import pytest

from journal.learning.reading.findings import MOST_FINDINGS, Finding, Topic
from journal.services import habits, settings, values
from journal.ui.habits import sentences
from tests.habits.diaries import life, store


def reading_of(journal, days):
    store(journal, days)
    return values.read(journal)


def test_two_sided_habits_lead_and_a_rider_is_exposed(journal):
    days = life(700)
    days["Snack"] = np.random.default_rng(1).random(700) < 0.1 + 0.7 * days["Friends"]
    reading = reading_of(journal, days)
    assert len(reading.findings) == MOST_FINDINGS
    assert {found.habit for found in reading.findings[:2]} == {"Run", "Drinks"}
    assert reading.findings[-1] == Finding(Topic.MIRAGE, "Snack")
    assert "more often with Friends" in sentences.finding(reading, reading.findings[-1])
    run = sentences.effect(reading, "Run")
    assert run.startswith("It seems to cost 0.")
    assert "on the day and return" in run


def test_week_two_offers_plain_facts_and_says_they_could_be_chance(journal):
    reading = reading_of(journal, life(14, {"Tea": [0.3], "Chess": [0], "Tidying": [0]}, noise=0.8))
    assert {found.topic for found in reading.findings} == {Topic.FIRST_LOOK}
    assert "could still be chance" in sentences.finding(reading, reading.findings[0])


def test_inseparable_habits_make_one_finding(journal):
    days = life(200, {"Dog": [0.8]})
    reading = reading_of(journal, days.assign(Park=days["Dog"]))
    (found,) = reading.findings
    assert found.topic == Topic.BUNDLE
    assert "comes with Park" in sentences.effect(reading, "Dog")


def test_habits_that_alternate_are_not_said_to_come_together(journal):
    days = life(200, {"Office": [-0.8]})
    reading = reading_of(journal, days.assign(Home=1 - days["Office"]))
    assert "takes the place of Home" in sentences.effect(reading, "Office")


@pytest.mark.parametrize(("each_cup", "topics"), [(-0.25, [Topic.AMOUNT]), (0, [])])
def test_a_daily_habit_is_a_finding_only_if_its_amount_matters(journal, each_cup, topics):
    days, cups = life(200, {}), np.random.default_rng(3).integers(1, 7, 200)
    store(journal, days.assign(Coffee=cups, reward=days["reward"] + each_cup * (cups - 3)), amounts=["Coffee"])
    assert [found.topic for found in values.read(journal).findings] == topics


def test_an_archived_habit_is_measured_but_not_mentioned(journal):
    before = reading_of(journal, life(300))
    habits.change(journal, "Drinks", archived=True)
    after = values.read(journal)
    assert after.values == before.values
    assert "Drinks" in {found.habit for found in before.findings} - {found.habit for found in after.findings}


def test_a_new_discount_changes_values_without_a_refit(journal):
    before = reading_of(journal, life(300))
    settings.change(journal, discount=0)
    after = values.read(journal)
    assert after.fit is before.fit
    assert after.findings is before.findings
    assert after.values["Drinks"].value > 0 > before.values["Drinks"].value


@pytest.mark.parametrize(
    ("days", "words"), [(1, "1 day"), (10, "10 days"), (21, "3 weeks"), (100, "3 months"), (1000, "3 years")]
)
def test_spans_are_rounded_as_people_say_them(days, words):
    assert sentences.span(days) == words


@pytest.mark.parametrize("discount", [0, 0.9, 1.05])
def test_pages_of_the_ranking_join_up_to_the_whole(journal, discount):
    settings.change(journal, discount=discount)
    reading = reading_of(journal, life(300))
    paged = [one for part in (slice(0, 2), slice(2, 9)) for one in reading.ranked(reading.habits, part)]
    whole = sorted(reading.values.values(), key=lambda one: -one.value)
    assert [(one.habit, one.verdict) for one in paged] == [(one.habit, one.verdict) for one in whole]
    assert [one.low for one in paged] == pytest.approx([one.low for one in whole])


def test_a_cost_on_the_day_is_not_the_last_word_while_later_days_are_unclear(journal):
    reading = reading_of(journal, life(50, {"Run": [-0.9], "Friends": [0.9]}))
    assert sentences.effect(reading, "Run").endswith("on the day. Later days are still unclear.")
