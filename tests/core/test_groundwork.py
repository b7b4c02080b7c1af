from journal.services import episodes, groundwork, learning
from tests.episodes import TODAY, ago, episode
from tests.waiting import until


def finish(journal, *days):
    until(lambda: not [day for day in days if not groundwork.is_done(journal, day, start=True)])


def test_it_is_done_for_each_tabs_day_until_the_next_save(journal):
    episodes.save(journal, episode(2, 1, "Walk"))
    assert not groundwork.is_done(journal, TODAY)
    finish(journal, TODAY, ago(1))
    assert groundwork.is_done(journal, TODAY)
    episodes.save(journal, episode(1, 0))
    assert not groundwork.is_done(journal, TODAY)
    finish(journal, TODAY)
    assert len(learning.at_hand(journal).history.ids) == 2
