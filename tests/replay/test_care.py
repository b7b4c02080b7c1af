from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from journal.learning.replay import care, priority
from journal.services import episodes
from journal.services.replay import answers, hand
from journal.services.replay.dealing import deal
from tests.episodes import TODAY, ago, episode, store
from tests.replay.diaries import calm


@pytest.mark.parametrize(
    ("week", "low"),
    [
        ([1, 1, 1, 1, 1, 1], False),
        ([0, 0, 0, 0, 0, -2], False),
        ([1, -1, 1, 1, -1, 1], False),
        ([1, 1, 1, 1, -2, -2], True),
        ([2, 2, 2, -1, -1, -1], True),
        ([-1, -2, -1, 0, 0, 0], True),
        ([np.nan] * 6, False),
    ],
)
def test_what_counts_as_a_low_spell(week, low):
    assert care.is_low(np.arange(1, 7), np.array(week, float), today=7) is low
    assert not care.is_low(np.arange(1, 7), np.array(week, float), today=20)


def test_painful_episodes_wait_until_a_low_spell_is_over(journal):
    store(journal, *calm(last=4), episode(3, -2), episode(2, -2), episode(1, -1), episode(1, note="Unrated."))
    during = deal(journal, TODAY)
    assert during
    assert all(card.episode.reward >= 0 for card in during)
    store(journal, *(episode(-day, 1, "Walk") for day in range(6)))
    assert [card.episode.reward for card in deal(journal, ago(-6))].count(-2) == 1


def test_with_only_pain_there_is_no_card_and_no_invitation(journal):
    store(journal, episode(2, -1), episode(1, state=-2))
    assert not hand.is_inviting(journal, TODAY)
    assert deal(journal, TODAY) == []
    assert hand.is_holding_back(journal, TODAY)


def test_a_painful_card_is_withdrawn_when_today_turns_awful(journal):
    bad, *_ = store(journal, episode(10, -2), *calm(without=[10]))
    assert bad.id in [card.episode.id for card in deal(journal, TODAY)]
    store(journal, episode(0, -2))
    assert bad.id not in [card.episode.id for card in deal(journal, TODAY)]


def test_old_pain_is_never_dug_up(journal):
    store(journal, episode(70, -2), *calm(200, without=[70]))
    assert all(card.episode.reward >= 0 for day in range(10) for card in deal(journal, ago(-day)))


def test_a_kinder_second_rating_does_not_make_an_episode_painless():
    assert care.tone_of(np.array([-2.0]), np.array([1.0]), np.array([2.0])) == -2


def test_pain_is_never_offered_twice_in_a_day_or_on_days_running(journal):
    store(journal, *calm(without=range(8, 14)), *(episode(age, -2) for age in range(8, 14)))
    painful = [sum(card.episode.reward < 0 for card in deal(journal, ago(-day))) for day in range(8)]
    assert sum(painful) >= 3
    assert max(map(sum, pairwise(painful))) == 1


def test_an_edit_cannot_put_two_painful_cards_in_a_hand(journal):
    store(journal, episode(10, -2), *calm(without=[10]))
    for card in deal(journal, TODAY):
        episodes.change(journal, card.episode.id, reward=-1)
    assert len(deal(journal, TODAY)) == 1


@given(some.lists(some.tuples(some.integers(0, 40), some.integers(-2, 2), some.booleans()), max_size=30))
def test_any_hand_is_small_kind_and_free_of_muted_episodes(diary):
    day, reward, muted = np.array(sorted(diary), int).reshape(-1, 3).T
    pool = priority.Pool(day, reward * 1.0, muted > 0, *priority.schedule(day, []), 0 * day, after_pain=False)
    cards = priority.choose(pool, reward - 0.3, reward * 1.0, today=40, seed=1)
    assert len(set(cards)) == len(cards) <= 3
    assert bool(cards) == pool.available(40).any()
    assert not muted[cards].any()
    assert all(day[cards] < 40)
    assert sum(reward[cards] < 0) <= 1
    assert len(cards) < 2 or reward[cards[-1]] >= 0


def test_a_skipped_episode_rests_for_a_month(journal):
    (only,) = store(journal, episode(1, 2))
    deal(journal, TODAY)
    answers.skip(journal, only.id, TODAY)
    assert [card.status for card in deal(journal, TODAY)] == ["skipped"]
    assert next(day for day in range(1, 40) if deal(journal, ago(-day))) == 30


@pytest.mark.parametrize("put_away", [lambda *args: episodes.change(*args, muted=True), episodes.move_to_bin])
def test_a_muted_or_binned_episode_goes_at_once_and_stays_away(journal, put_away):
    (only,) = store(journal, episode(1, 2))
    deal(journal, TODAY)
    put_away(journal, only.id)
    for day in (0, 1, 400):
        assert not hand.is_inviting(journal, ago(-day))
        assert deal(journal, ago(-day)) == []
