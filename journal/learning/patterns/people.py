"""Time with one person: my reward beside theirs, and what we do that is good for both."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.learning.arrays import Flags, Floats, Ints
from journal.learning.diary import weekday_of
from journal.learning.mixture import Estimate
from journal.learning.patterns.evidence import Series, Shortfall, clear

FEWEST_EPISODES = 5  # rated for both

Suits = Literal["both", "neither", "me", "them"]
_SUITS: dict[tuple[bool, bool], Suits] = {
    (True, True): "both",
    (False, False): "neither",
    (True, False): "me",
    (False, True): "them",
}


@dataclass(frozen=True)
class Shared:
    """Mean rewards over some episodes together."""

    episodes: int
    mine: Estimate
    theirs: Estimate
    suits: Suits | None = None  # set when these clearly differ from our other episodes, for each of us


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
    # Weekends are compared with weekends, or whatever is done on them would look good for everyone.
    weekend = (weekday_of(day[both]) >= 5).astype(np.int64)
    sides = Series(mine[both], weekend), Series(theirs[both], weekend)
    everything = np.ones(len(weekend), bool)

    def shared(among: Flags, suits: Suits | None = None) -> Shared:
        return Shared(int(among.sum()), sides[0].mean(among), sides[1].mean(among), suits)

    often = {name: did[both] for name, did in done.items() if did[both].sum() >= FEWEST_EPISODES}
    names = sorted(often, key=lambda name: -often[name].sum())
    lifts = [[side.contrast(often[name], everything) for side in sides] for name in names]
    stands = clear([max(me.p, them.p) for me, them in lifts])
    habits = {
        name: shared(often[name], _SUITS[me.value > 0, them.value > 0] if flag else None)
        for name, (me, them), flag in zip(names, lifts, stands, strict=True)
    }
    return Together(shared(everything), habits)
