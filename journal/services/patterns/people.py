"""Time with the people in a journal."""

import numpy as np

from journal.learning.patterns import people
from journal.learning.patterns.evidence import Shortfall
from journal.model.journal import Journal
from journal.model.text import fold
from journal.services import history as histories
from journal.services.values import likely_feelings


def everyone(journal: Journal) -> list[str]:
    """In alphabetical order, which ranks nobody."""
    history = histories.load(journal)
    return sorted((history.people[person] for person in np.unique(history.company.target)), key=fold)


def together(journal: Journal, person: str) -> people.Together | Shortfall:
    history = histories.load(journal)
    company = history.company
    links = np.flatnonzero(company.target == history.people.index(person))
    links = links[np.argsort(company.episode[links])]
    episodes = company.episode[links]
    did, what = history.done
    shared = np.isin(did, episodes)
    done = np.zeros((len(history.habits), len(episodes)), bool)
    done[what[shared], np.searchsorted(episodes, did[shared])] = True
    feelings = likely_feelings(history.habits)
    choices = {
        habit.name: row
        for habit, row in zip(history.habits, done, strict=True)
        if habit.kind == "choice" and habit.name not in feelings
    }
    return people.together(history.day[episodes], history.reward[episodes], company.value[links], choices)
