import pytest

from journal.services import demo_content, episodes, settings
from journal.services.replay import following, hindsight, reviews
from tests.episodes import episode, store
from tests.pages import loaded_by, view, words
from tests.replay.diaries import calm

JOURNALS = {
    "nothing": lambda today: [],
    "one episode": lambda today: [episode(1, 1, "Walk", today=today)],
    "only unrated": lambda today: [episode(age, note="Words.", today=today) for age in range(20)],
    "one rating": lambda today: [episode(age, 1, "Walk", hindsight=1, today=today) for age in range(20)],
    "only pain": lambda today: [episode(age, -2, today=today) for age in range(20)],
    "ordinary": lambda today: calm(today=today),
}


def section(name):
    return view("replay", {"replay-section": name})


@pytest.mark.parametrize("kind", JOURNALS)
def test_every_section_has_something_to_say_about_any_journal(journal, kind):
    store(journal, *JOURNALS[kind](settings.today(journal)))
    cards = words(section("Cards"))
    assert "1 of " in cards or "nothing to" in cards.lower()
    assert "A lesson is a small plan" in words(section("Lessons"))
    assert ("Once you have logged" if kind == "nothing" else "You logged") in words(section("Reviews"))
    assert "misjudge days" in words(section("Hindsight"))


def test_a_rating_given_only_in_hindsight_can_be_taken_back(journal):
    (unrated,) = store(journal, episode(1, note="Words.", hindsight=1))
    assert not section("Hindsight").button[0].click().run().exception
    assert episodes.get(journal, unrated.id).hindsight is None


def test_a_review_goes_back_in_time_only_when_asked(journal, monkeypatch):
    store(journal, *calm(today=settings.today(journal)))
    assert "value move" in words(view("replay", {"replay-section": "Reviews", "review-values": True}))
    monkeypatch.delattr(reviews, "values_moved")
    assert "Best moments" in words(section("Reviews"))


def test_what_a_new_rating_changed_is_shown_until_something_else_is_saved(journal):
    today = settings.today(journal)
    store(journal, *calm(today=today))
    app = section("Cards")
    app.pills[0].set_value(2)
    next(button for button in app.button if button.label == "Save").click().run()
    assert "With hindsight: great" in words(app.run())
    store(journal, episode(0, 1, today=today))
    assert "With hindsight: great" not in words(app.run())


def test_the_demo_shows_every_part(journal):
    today = settings.today(journal)
    demo_content.fill(journal, today)
    assert hindsight.leaning(journal).hard.verdict == "better"
    assert following.due(journal, today)
    assert all(record.times(True) for record in following.track_records(journal, today))
    assert any(reviews.notes(journal, period) for period in reviews.periods(journal, "week", today)[:2])
    assert "You followed it on" in words(section("Lessons"))


def test_todays_notes_load_no_charts_tables_or_learner():
    loaded = loaded_by("journal.ui.replay.notes", "journal.ui.replay.reflections")
    assert not loaded & {"pandas", "altair", "journal.learning.fit"}
