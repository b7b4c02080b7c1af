import re
from dataclasses import replace

import pytest

from journal.config import shipped
from journal.model.episode import Action
from journal.model.journal import Journal
from journal.services import habits
from journal.services.replay import answers
from journal.services.replay.dealing import deal
from tests.episodes import TODAY, ago, episode, store
from tests.replay.diaries import calm, with_effect

LIBRARY = shipped("prompts")["prompts"]
PROMPTS = [prompt for group in LIBRARY.values() for prompt in group]


def only_card(journal, life, chosen):
    """The card for one episode, with all the others muted."""
    store(journal, *(replace(one, muted=one is not chosen) for one in life))
    (card,) = deal(journal, TODAY)
    return card.offer


def test_there_are_plenty_and_each_asks_one_thing_but_never_why():
    assert len(set(PROMPTS)) == len(PROMPTS) >= 60
    for prompt in PROMPTS:
        assert prompt.count("?") == 1
        assert prompt.endswith("?")
        assert not re.search(r"\b(why|should)\b", prompt, re.IGNORECASE)


@pytest.mark.parametrize("kind", LIBRARY)
def test_prompts_name_their_subject(kind):
    about_something = kind in ("first_try", "delayed_payoff", "temptation", "pattern", "company")
    assert {"{x}" in prompt.format("{x}") for prompt in LIBRARY[kind]} == {about_something}


@pytest.mark.parametrize(("reward", "quiet_days"), [(None, 12), (1, 10)])
def test_no_prompt_repeats_early_even_in_the_plainest_journal(journal, reward, quiet_days):
    store(journal, *(episode(age, reward, note="Words.") for age in range(1, 30)))
    asked = [card.offer.prompt for day in range(quiet_days) for card in deal(journal, ago(-day))]
    assert len(set(asked)) == len(asked) >= quiet_days


def test_no_prompt_repeats_in_two_weeks_of_daily_replay(journal):
    store(journal, *calm())
    asked = []
    for day in range(14):
        for card in deal(journal, ago(-day)):
            answers.answer(journal, card.episode.id, ago(-day))
            asked.append(card.offer.prompt)
        store(journal, episode(-day, day % 3, *["Walk"] * (day % 2)))
    assert len(set(asked)) == len(asked) >= 20


def test_a_first_try(journal):
    chosen = episode(1, 1, "Pottery")
    offer = only_card(journal, [*calm(last=2), chosen], chosen)
    assert offer.occasion == "first_try"
    assert "Pottery" in offer.question


def test_nothing_is_a_first_try_in_a_journals_first_weeks(journal):
    chosen = episode(1, 1, "Pottery")
    assert only_card(journal, [*calm(20, last=2), chosen], chosen).occasion != "first_try"


def test_a_circumstance_is_not_something_tried(journal):
    chosen = episode(1, 1, "Hail")
    store(journal, chosen)
    habits.change(journal, "Hail", kind="circumstance")
    assert only_card(journal, [*calm(last=2), chosen], chosen).occasion != "first_try"


def test_a_delayed_payoff_credits_the_earlier_habit(journal):
    life = with_effect([0, 0.8])
    offer = only_card(journal, life, life[-3])
    assert (offer.occasion, offer.subject) == ("delayed_payoff", "It")
    assert offer.earlier == (["It", 1, pytest.approx(0.8, abs=0.2)],)


def test_a_habit_that_does_nothing_gets_no_credit(journal):
    life = with_effect([0])
    assert only_card(journal, life, life[-3]).earlier == ()


def test_a_temptation(journal):
    life = with_effect([0.6, -0.8])
    offer = only_card(journal, life, life[-1])
    assert (offer.occasion, offer.subject) == ("temptation", "It")


@pytest.mark.parametrize(
    ("name", "more", "less"),
    [("Wine", False, True), ("Lunch", True, False), ("Painkillers", False, False), ("Happy", False, False)],
)
def test_no_question_nudges_towards_harm(tmp_path, name, more, less):
    def occasion(folder, life, place):
        life = [
            replace(one, actions=tuple(Action(name if a.name == "It" else a.name) for a in one.actions)) for one in life
        ]
        return only_card(Journal(tmp_path / folder), life, life[place]).occasion

    assert (occasion("first", [*calm(last=2), episode(1, 1, "It")], -1) == "first_try") == more
    assert (occasion("payoff", with_effect([0, 0.8]), -3) == "delayed_payoff") == more
    assert (occasion("temptation", with_effect([0.6, -0.8]), -1) == "temptation") == less


def test_a_repeating_pattern(journal):
    life = with_effect([1.2])
    life = [replace(one, reward=float(len(one.actions) - 1)) for one in life]
    offer = only_card(journal, life, life[-1])
    assert (offer.occasion, offer.subject) == ("pattern", "It")


def test_time_with_someone(journal):
    chosen = episode(1, 1, people=["Zoë {}"])
    assert "Zoë {}" in only_card(journal, [chosen], chosen).question


def test_a_painful_episode_is_only_asked_about_from_the_outside(journal):
    chosen = episode(9, -2, "Funeral", people=["Sam"])
    store(journal, *(replace(one, muted=True) for one in calm(without=[9])), chosen)
    kinds = {card.offer.occasion for day in range(30) for card in deal(journal, ago(-day))}
    assert kinds == {"bad_surprise", "hard"}
