"""Time with one person: my reward beside theirs, and what we do that is good for both."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from journal.learning.diary import weekday_of
from journal.learning.mixture import Estimate
from journal.learning.patterns.evidence import Series, Shortfall, clear
from journal.model.arrays import Flags, Floats, Ints

FEWEST_EPISODES = 5  # rated for both

Suits = Literal["both", "me", "them"]


@dataclass(frozen=True)
class Shared:
    """Mean rewards over some episodes together."""

    episodes: int
    mine: Estimate
    theirs: Estimate
    suits: Suits | None = None  # set when these clearly stand out from our other episodes

    @property
    def good_for_both(self) -> bool:
        """Whether each of us is above okay."""
        return self.mine.low > 0 and self.theirs.low > 0


@dataclass(frozen=True)
class Together:
    """All the time with one person, and each habit that we share often enough, the commonest first."""

    overall: Shared
    habits: dict[str, Shared]


def together(day: Ints, mine: Floats, theirs: Floats, done: Mapping[str, Flags]) -> Together | Shortfall:
    """Compare episodes with one person, given in order of time. Only those rated for both count."""
    both = ~np.isnan(mine) & ~np.isnan(theirs)
    if both.sum() < FEWEST_EPISODES:
        return Shortfall(int(both.sum()), FEWEST_EPISODES)
    mine, theirs, everything = mine[both], theirs[both], np.ones(both.sum(), bool)
    # Weekends are compared with weekends, or whatever is done on them would look good for everyone.
    weekend = (weekday_of(day[both]) >= 5).astype(np.int64)
    # An episode is only as good for both as it is for whoever enjoyed it less.
    me, them, lesser, gap = (Series(part, weekend) for part in (mine, theirs, np.minimum(mine, theirs), mine - theirs))

    often = {name: did[both] for name, did in done.items() if did[both].sum() >= FEWEST_EPISODES}
    names = sorted(often, key=lambda name: -often[name].sum())
    lifts, tilts = ([series.contrast(often[name], everything) for name in names] for series in (lesser, gap))
    lifted, tilted = np.reshape(clear([found.p for found in (*lifts, *tilts)]), (2, -1))
    habits = {}
    for place, name in enumerate(names):
        did, tilt = often[name], tilts[place].value
        shared = Shared(int(did.sum()), me.mean(did), them.mean(did))
        if lifted[place] and lifts[place].value > 0 and shared.good_for_both:
            shared = replace(shared, suits="both")
        elif tilted[place] and (lean := gap.mean(did)).low * tilt > 0 and lean.high * tilt > 0:
            shared = replace(shared, suits="me" if lean.value > 0 else "them")
        habits[name] = shared
    return Together(Shared(len(mine), me.mean(everything), them.mean(everything)), habits)
