import json
from dataclasses import replace

import numpy as np
import pytest

from journal.errors import ConflictError, InvalidInputError
from journal.learning.replay.misjudging import misjudging
from journal.learning.replay.periods import Period
from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.model.replay import RECORDS, Lesson
from journal.services import cache, drafts, episodes
from journal.services.learning import learn
from journal.services.replay import answers, hindsight, lessons, reviews, search
from journal.services.replay.dealing import deal
from journal.store import records
from journal.store.database import reading
from tests.episodes import TODAY, ago, episode, store
from tests.replay.diaries import calm


def values(journal):
    cache.forget_all()
    return learn(journal).fit.values(0.9)


def everything(journal):
    with reading(journal) as db:
        return {table: records.find(db, kind) for table, kind in RECORDS.items()}


def test_replaying_alone_moves_no_value_and_narrows_no_interval(journal):
    store(journal, *calm())
    before = values(journal)
    for day in range(6):
        for card in deal(journal, ago(-day)):
            answers.answer(journal, card.episode.id, ago(-day), text="Again.", hindsight=card.episode.reward)
    assert len(everything(journal)["reflections"]) > 6
    assert values(journal) == before
    assert hindsight.value_changes(journal) == []


def test_a_second_rating_takes_the_place_of_the_first_which_is_kept(journal, tmp_path):
    life = calm(30, without=[3])
    walk, *_ = store(journal, episode(3, -1, "Walk"), *life)
    before = values(journal)
    answers.answer(journal, walk.id, TODAY, hindsight=2)
    rated_so_at_once = Journal(tmp_path / "other")
    store(rated_so_at_once, replace(walk, reward=2), *life)

    stored = episodes.get(journal, walk.id)
    assert (stored.reward, stored.hindsight) == (-1, 2)
    assert values(journal) == values(rated_so_at_once)
    move = hindsight.value_changes(journal, walk.id)[0]
    assert (move.before, move.after) == (before[1], values(journal)[1])
    assert move.after.habit == "Walk"
    assert move.after.value > move.before.value


def test_a_second_tap_stores_nothing_more(journal):
    (one,) = store(journal, episode(1, 1))
    for _ in range(2):
        answers.answer(journal, one.id, TODAY, text="Once.", lesson=Lesson("rest", TODAY, weekday=0))
    stored = everything(journal)
    assert [len(stored[table]) for table in ("reflections", "replays", "lessons")] == [1, 1, 1]


def test_a_refused_answer_stores_no_part_of_itself(journal):
    (one,) = store(journal, episode(1, 1))
    with pytest.raises(InvalidInputError, match="no habit called Nope"):
        answers.answer(journal, one.id, TODAY, text="Words.", hindsight=2, lesson=Lesson("rest", TODAY, habit="Nope"))
    assert not any(everything(journal).values())
    assert episodes.get(journal, one.id).hindsight is None


def test_reflections_are_searched_and_edited_but_never_overwritten_unseen(journal):
    one, other = store(journal, episode(1, 1), episode(2, 1))
    answers.answer(journal, one.id, TODAY, text="The Café was quiet.")
    assert episodes.find(journal, Selection(text="cafe")) == [one]
    (first,) = answers.reflections(journal, [one.id, other.id])[one.id]
    answers.rewrite(journal, first, "The library was quiet.")
    with pytest.raises(ConflictError):
        answers.rewrite(journal, first, "From a stale tab.")
    assert episodes.find(journal, Selection(text="cafe")) == []
    assert episodes.find(journal, Selection(text="library")) == [one]
    answers.delete(journal, first)
    assert answers.reflections(journal, [one.id]) == {}


def test_lessons_and_reviews_are_searched(journal):
    lessons.add(journal, Lesson("don't rush", TODAY, person="Zoë"))
    reviews.write(journal, Period.around("week", TODAY), "100% 散步, and no RUSH")
    assert [tuple(map(len, search.find(journal, text))) for text in ("rush", "zoe don’t", "% 散", "_", " ")] == [
        (1, 1), (1, 0), (0, 1), (0, 0), (0, 0),
    ]  # fmt: skip


def test_writing_that_was_never_saved_is_found_again(journal):
    one, _ = store(journal, episode(1, 1), episode(2, 1))
    drafts.write(journal, "box", answers.REFLECTION_TOPIC + one.id, 1, "Half a thou")
    assert answers.unfinished(journal) == [one]
    drafts.close(journal, "box", answers.REFLECTION_TOPIC + one.id)
    assert answers.unfinished(journal) == []


def test_emptying_the_bin_takes_reflections_and_leaves_the_lesson(journal):
    (one,) = store(journal, episode(1, 1))
    deal(journal, TODAY)
    answers.answer(journal, one.id, TODAY, text="Private.", lesson=Lesson("rest", TODAY, weekday=0))
    episodes.move_to_bin(journal, one.id)
    episodes.empty_bin(journal)
    stored = everything(journal)
    assert stored["reflections"] == stored["replays"] == []
    assert [(lesson.action, lesson.episode) for lesson in stored["lessons"]] == [("rest", None)]


def test_everything_survives_an_export_and_an_import(journal, run, tmp_path, monkeypatch):
    (one,) = store(journal, episode(1, 1, "Walk", "Wine"))
    lesson = Lesson("stop at one", TODAY, habit="Wine", shown_by="Walk", by_skipping=True)
    answers.answer(journal, one.id, TODAY, text="Línea\n2", question="What?", hindsight=0, lesson=lesson)
    lessons.check(journal, lesson, TODAY, followed=False)
    reviews.write(journal, Period.around("year", TODAY), "A year.")
    run("export", "--format", "json", "-o", tmp_path / "all.json")
    assert json.loads((tmp_path / "all.json").read_text("utf-8"))["reflections"][0]["text"] == "Línea\n2"
    monkeypatch.setenv("JOURNAL_HOME", str(tmp_path / "other"))
    run("import", tmp_path / "all.json")
    assert all(everything(journal).values())
    assert everything(Journal(tmp_path / "other")) == everything(journal)


def test_being_hard_on_hard_days_is_noticed():
    first = np.array([-2, -1, -1, -2, -1, -1, 1, 1, 2, 1, 1, 2, 1, 1, 0.0])
    found = misjudging(first, np.append(first[:-1] + (first[:-1] < 0), np.nan))
    assert (found.count, found.hard.verdict, found.good.verdict) == (14, "better", "same")
    assert found.hard.shift == 1
    assert misjudging(first[:4], first[:4] + 1).overall is None


def test_a_fair_judge_is_seldom_told_otherwise():
    chance = np.random.default_rng(0)
    verdicts = [misjudging(np.zeros(8), chance.integers(-1, 2, 8) * 1.0).overall.verdict for _ in range(500)]
    assert np.isin(verdicts, ["better", "worse"]).mean() <= 0.12
