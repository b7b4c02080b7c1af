"""What the Guide teaches from."""

from functools import partial

import numpy as np

from journal.learning import sources, textbook
from journal.learning.patterns import comparison
from journal.model.journal import Journal
from journal.services import demo
from journal.services.cache import remembered
from journal.services.learning import learn, load_diary

FEWEST_DAYS = 28  # rated ones


def example(journal: Journal) -> Journal:
    """The journal itself once there is something to learn from it, and until then the demo."""
    diary = load_diary(journal)
    rated = diary.rated
    done, tracked = diary.done[rated].sum(axis=0), diary.tracked[rated].sum(axis=0)
    varied = (np.minimum(done, tracked - done) >= sources.FEWEST_DAYS).any()
    return journal if rated.sum() >= FEWEST_DAYS and varied and np.ptp(diary.reward[rated]) > 0 else demo.journal()


def textbook_runs(journal: Journal, decay: float) -> list[comparison.Run | None]:
    """One-step Q-learning, TD(lambda) and Monte Carlo. A new lambda reruns only the second."""
    learned = learn(journal)
    diary, discount = learned.diary, learned.settings.discount

    def run(name: str, learner: comparison.Textbook, *more: float) -> comparison.Run | None:
        return remembered(journal, name, (diary, discount, *more), lambda: comparison.run(learner, diary, discount))

    return [
        run("one step", textbook.one_step),
        run("td lambda", partial(textbook.td_lambda, decay=decay), decay),
        run("monte carlo", textbook.monte_carlo),
    ]
