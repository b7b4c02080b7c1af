"""Forecasts for a planned week, and the score of such forecasts so far."""

import datetime as dt
from collections.abc import Mapping
from itertools import starmap

from journal.learning.diary import Diary
from journal.learning.outlook import Forecast
from journal.learning.patterns import score
from journal.learning.patterns.evidence import Shortfall
from journal.model.journal import Journal
from journal.model.progress import Progress, unwatched
from journal.services import settings
from journal.services.cache import remembered
from journal.services.learning import digest, learn, load_diary
from journal.services.patterns.situations import values_of

FEWEST_DAYS = 14  # rated ones
STALE_AFTER = 14  # days without a rating
_QUICK_SIZE = 10_000  # days times habits: up to here the score takes a second or two


def shortfall(journal: Journal) -> Shortfall | None:
    rated = int(load_diary(journal).rated.sum())
    return Shortfall(rated, FEWEST_DAYS) if rated < FEWEST_DAYS else None


def days_since_rating(journal: Journal, today: dt.date) -> int:
    diary = load_diary(journal)
    return today.toordinal() - int(diary.days[diary.rated][-1])


def usual_week(journal: Journal) -> dict[str, float]:
    """The habits that can be planned, and on how many days of a week each is usually done."""
    learned = learn(journal)
    values = [*values_of(learned, "choice"), *values_of(learned, "circumstance")]
    return {v.habit: score.WEEK * v.times_done / (v.times_done + v.times_skipped) for v in values if v.reason is None}


def week_ahead(journal: Journal, plan: Mapping[str, int], today: dt.date) -> Forecast:
    """The seven days from tomorrow, with each planned habit done on so many of them."""
    learned = learn(journal)
    doses = {name: score.spread_over_week(times) for name, times in plan.items()}
    return learned.fit.forecast(doses, score.WEEK, max(today.toordinal(), int(learned.diary.days[-1])) + 1)


def score_is_quick(journal: Journal) -> bool:
    """Whether the score takes too little work to be worth asking about first."""
    diary = load_diary(journal)
    return diary.done.size <= _QUICK_SIZE or len(score.mondays(diary)) < score.FEWEST_WEEKS


def keep_score(journal: Journal, progress: Progress = unwatched, weeks: int = score.KEPT) -> score.Score | Shortfall:
    """The score over the latest finished weeks. A week is forecast again only if it, or what came before, changes."""
    diary, rate = load_diary(journal), settings.load(journal).learning_rate
    mondays = score.mondays(diary)[-weeks:]
    if len(mondays) < score.FEWEST_WEEKS:
        return Shortfall(len(mondays), score.FEWEST_WEEKS)

    def until_the_end_of(monday: int) -> Diary:
        return diary.until(monday + score.WEEK - 1)

    def replay(place: int, monday: int) -> score.Week:
        progress(place / len(mondays), "Forecasting past weeks, each from the days before it")
        known = until_the_end_of(monday)
        version = digest(known), rate
        return remembered(journal, ("forecast", monday), version, lambda: score.replay_week(known, monday, rate))

    version = digest(until_the_end_of(mondays[-1])), rate, weeks
    return remembered(journal, "score", version, lambda: score.score(list(starmap(replay, enumerate(mondays)))))
