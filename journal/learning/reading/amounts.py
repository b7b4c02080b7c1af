"""Whether the amount of a habit matters."""

from dataclasses import dataclass

from journal.learning.mixture import Band


@dataclass(frozen=True)
class Extremes:
    """The daily amounts that go best and worst."""

    best: float
    worst: float
    gap: float  # between their values


def extremes(doses: Band | None) -> Extremes | None:
    """The best and worst amounts of a dose response, if their intervals do not overlap."""
    if doses is None:
        return None
    best, worst = doses.value.argmax(), doses.value.argmin()
    if doses.low[best] <= doses.high[worst]:
        return None
    return Extremes(float(doses.at[best]), float(doses.at[worst]), float(doses.value[best] - doses.value[worst]))
