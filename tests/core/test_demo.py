import datetime as dt

import pytest

from journal.model.journal import Journal
from journal.services import demo_content, learning


@pytest.mark.parametrize("today", [dt.date(2027, 1, 4), dt.date(2028, 7, 16)])
def test_the_demo_shows_an_investment_and_a_temptation(journal, tmp_path, today):
    demo = Journal(tmp_path / "demo", demo=True)
    demo_content.fill(demo, today)
    fit = learning.learn(demo).fit
    now, ahead = ({value.habit: value.verdict for value in fit.values(discount)} for discount in (0, 0.9))
    assert (now["Run"], ahead["Run"]) == ("hurts", "helps")
    assert (now["Late screens"], ahead["Late screens"]) == ("helps", "hurts")
    assert ahead["Pancakes"] not in ("helps", "hurts")
    assert not journal.home.exists()
