import datetime as dt
import weakref

from journal.model.episode import Action, Episode
from journal.services import episodes, learning, values


def test_a_refit_happens_only_when_there_is_something_to_learn_and_frees_the_old_fit(journal):
    for day in range(1, 20):
        last = episodes.save(journal, Episode(dt.date(2024, 1, day), day % 3, actions=(Action("Walk"),) * (day % 2)))
    old = weakref.ref(values.read(journal).fit)
    episodes.change(journal, last.id, starred=True, note="Reworded")
    assert learning.learn(journal).fit is old()
    episodes.change(journal, last.id, reward=-2)
    assert learning.learn(journal).diary.reward[-1] == -2
    assert old() is None
