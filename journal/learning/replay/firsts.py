"""First tries: habits that were new to my life, and not merely new to the journal."""

import numpy as np

from journal.model.history import History

# Until habits have been logged for this long, and on this many days, a new name is most likely an old habit.
SETTLING_DAYS, SETTLING_LOGGED_DAYS = 28, 10


def first_tries(history: History) -> dict[str, int]:
    """The episode in which each habit of my own choosing was first done, leaving out the journal's first weeks."""
    episodes, habits = history.done
    days = np.unique(history.day[episodes])
    if len(days) <= SETTLING_LOGGED_DAYS:
        return {}
    settled = max(days[0] + SETTLING_DAYS, days[SETTLING_LOGGED_DAYS])
    first = np.full(len(history.habits), len(history.ids))
    np.minimum.at(first, habits, episodes)
    return {
        habit.name: int(episode)
        for habit, episode in zip(history.habits, first, strict=True)
        if habit.kind == "choice" and episode < len(history.ids) and history.day[episode] >= settled
    }
