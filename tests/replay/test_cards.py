import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.replay import trials
from journal.learning.replay import priority
from journal.services import cache, episodes, habits, learning, settings
from journal.services.replay import answers, dealing, hand
from journal.services.replay.dealing import deal
from journal.store import replay
from journal.store.database import reading
from tests.episodes import TODAY, ago, episode, store
from tests.replay.diaries import calm


def ids(cards):
    return [card.episode.id for card in cards]


def test_a_planted_surprise_is_among_the_three_nine_times_in_ten():
    assert np.mean([trial.found for trial in trials(60, range(500, 505))]) >= 0.9


def test_good_and_bad_surprises_both_come_back(journal):
    good, bad, *_ = store(journal, episode(9, 2), episode(12, -2, "Walk"), *calm(without=(9, 12)))
    cards = {card.episode.id: card.offer for card in deal(journal, TODAY)}
    assert len(cards) == 3
    assert cards[good.id].surprise > 1
    assert cards[bad.id].surprise < -2
    assert (cards[good.id].occasion, cards[bad.id].occasion) == ("good_surprise", "bad_surprise")


def test_of_equal_surprises_the_recent_and_the_never_reflected_on_lead():
    day = np.array([700, 990, 990])
    looks, due = priority.schedule(day, [(1, 991, False)])
    pool = priority.Pool(day, np.ones(3), np.zeros(3, bool), looks, due, np.zeros(3, int), after_pain=False)
    old, reflected, fresh = priority.priorities(pool, np.ones(3), np.ones(3), 1000)
    assert 0 < old < reflected < fresh


def test_the_days_cards_hold_still(journal):
    store(journal, *calm())
    first = deal(journal, TODAY)
    answers.answer(journal, first[0].episode.id, TODAY, text="Seen.", hindsight=2)
    episodes.change(journal, first[1].episode.id, starred=True)
    store(journal, episode(2, -2), episode(0, 2))
    cache.forget_all()
    later = deal(journal, TODAY)
    assert [(card.episode.id, card.offer.question) for card in later] == [
        (card.episode.id, card.offer.question) for card in first
    ]
    assert [card.status for card in later] == ["done", "waiting", "waiting"]


def test_cards_once_dealt_do_not_wait_for_the_learner(journal, monkeypatch):
    store(journal, *calm())
    first = deal(journal, TODAY)
    store(journal, episode(0, 1))
    monkeypatch.delattr(dealing, "learn")
    assert ids(deal(journal, TODAY)) == ids(first)


@pytest.mark.skipif(os.name != "posix", reason="It limits the size of files.")
def test_cards_can_be_read_when_the_disk_takes_nothing(journal):
    today = settings.today(journal)
    store(journal, *calm(today=today))
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); import journal.__main__"
    unstored = json.loads(subprocess.check_output([sys.executable, "-B", "-c", limited, "replay", "--json"]))
    with reading(journal) as db:
        assert replay.offers(db, today, today) == []
    assert [card["id"] for card in unstored] == ids(deal(journal, today)) != []


def test_an_edited_episode_is_described_afresh(journal):
    store(journal, episode(1, 1, people=["Sam"]))
    (before,) = deal(journal, TODAY)
    episodes.save(journal, replace(before.episode, people=(), reward=2))
    (after,) = deal(journal, TODAY)
    assert "Sam" in before.offer.question
    assert "Sam" not in after.offer.question
    assert after.offer.reward == 2


def test_old_cards_keep_no_names(journal):
    store(journal, episode(1, 1, people=["Sam"]), episode(-1, 1))
    deal(journal, TODAY)
    deal(journal, ago(-2))
    with reading(journal) as db:
        assert [offer.subject for offer in replay.offers(db, TODAY, TODAY)] == [""]


def test_an_episode_returns_at_widening_gaps(journal):
    (only,) = store(journal, episode(1, 2))
    shown = []
    for day in range(200):
        if deal(journal, ago(-day)):
            shown.append(day)
            answers.answer(journal, only.id, ago(-day))
    assert [later - earlier for earlier, later in pairwise(shown)] == [4, 14, 45, 120]


def test_a_surprise_returns_among_newer_episodes_too(journal):
    surprise, *_ = store(journal, episode(1, 2), *calm(without=[1]))
    shown = []
    for day in range(25):
        for card in deal(journal, ago(-day)):
            answers.answer(journal, card.episode.id, ago(-day))
            shown += [(day, card.offer.occasion)] * (card.episode.id == surprise.id)
        store(journal, episode(-day, day % 2, *["Walk"] * (day % 2)))
    assert [day for day, _ in shown] == [0, 4, 18]
    assert "again" in [occasion for _, occasion in shown[1:]]


def test_cards_that_get_no_answer_make_way_for_others(journal):
    store(journal, *calm())
    assert len({card.episode.id for day in range(5) for card in deal(journal, ago(-day))}) >= 7


def test_five_old_years_make_no_backlog(journal):
    old = [replace(one, reward=2) if place % 20 == 0 else one for place, one in enumerate(calm(1900, last=90))]
    store(journal, *old)
    assert not hand.is_inviting(journal, TODAY)
    assert 1 <= len(deal(journal, TODAY)) <= 3
    (recent,) = store(journal, episode(0, 1))
    assert deal(journal, ago(-1))[0].episode.id == recent.id


@pytest.mark.parametrize("fields", [{"reward": 1}, {"reward": 0}, {"reward": -2}, {"note": "Only words."}])
def test_it_works_from_the_second_day(journal, fields):
    (first,) = store(journal, episode(0, **fields))
    assert not hand.is_inviting(journal, TODAY)
    assert deal(journal, TODAY) == []
    assert hand.is_inviting(journal, ago(-1))
    (card,) = deal(journal, ago(-1))
    assert (card.episode.id, card.offer.expected) == (first.id, None)


def test_the_invitation_goes_once_any_card_is_answered(journal):
    store(journal, *calm())
    cards = deal(journal, TODAY)
    assert hand.is_inviting(journal, TODAY)
    answers.skip(journal, cards[0].episode.id, TODAY)
    assert not hand.is_inviting(journal, TODAY)


def test_a_journal_of_outcomes_and_renamed_habits_still_deals(journal):
    store(journal, *calm())
    habits.change(journal, "Walk", kind="outcome")
    assert deal(journal, TODAY)
    habits.change(journal, "Tea", name="Chai")
    assert deal(journal, ago(-1))


def test_the_command_lists_the_cards(journal, run):
    assert json.loads(run("replay", "--json").stdout) == []
    assert "nothing to replay" in run("replay").stdout
    day = ago(1, settings.today(journal)).isoformat()
    run("add", "By the \x1b[31msea {0}", "--reward", 2, "--date", day)
    (card,) = json.loads(run("replay", "--json").stdout)
    assert (card["day"], card["note"], card["status"]) == (day, "By the \x1b[31msea {0}", "waiting")
    printed = run("replay", color=True).stdout
    assert card["prompt"] in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(("age", "edit", "waits"), [(0, False, False), (1, False, True), (0, True, True)])
def test_dealing_waits_for_a_refit_only_if_the_past_has_changed(journal, age, edit, waits):
    first, *_ = store(journal, *calm())
    before = learning.learn(journal).fit
    store(journal, episode(age, 1, "Walk"))
    if edit:
        episodes.change(journal, first.id, reward=2)
    assert deal(journal, TODAY)
    assert (learning.at_hand(journal).fit is not before) == waits


def test_an_awful_day_that_is_yet_to_be_learned_from_still_holds_pain_back(journal):
    painful, *_ = store(journal, episode(2, -2), *calm(without=[2]))
    learning.learn(journal)
    store(journal, episode(0, -2))
    assert deal(journal, TODAY)
    with reading(journal) as db:
        assert painful.id not in [offer.episode for offer in replay.offers(db, TODAY, TODAY)]
