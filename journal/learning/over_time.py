"""How one habit's value was learned over time."""

import numpy as np

from journal.learning import memory, traces
from journal.learning.belief import Belief, Evidence
from journal.learning.training import Model
from journal.model.arrays import Floats, Ints

_POINTS = 120


def belief_over_time(model: Model, source: int, learning_rate: float) -> tuple[Ints, Belief]:
    """Calendar rows, and what the evidence up to each of them said about a source.

    Other habits and mood are taken as they are known now, so that nothing has to be refitted. At the model's own
    learning rate the last belief is the one behind today's value.
    """
    day = model.mood.day
    rows = _own_rows(model, source)
    read = np.unique(day)
    points = read[np.unique(np.linspace(0, len(read) - 1, _POINTS).round().astype(int))]
    stretch = np.searchsorted(points, day)
    grams = np.zeros((len(points), len(rows), len(rows)))
    gram = grams[0]
    for number, point in enumerate(points):
        part = rows[:, stretch == number]
        gram = gram * (1 - learning_rate) ** (point - points[max(number - 1, 0)])
        grams[number] = gram = gram + (part * memory.fade(day[stretch == number], learning_rate)) @ part.T

    # The other habits' priors also help to tell this one apart. That help is spread in step with the evidence.
    now = model.posterior.belief.evidence.take([source])
    final = (rows * memory.fade(day, model.learning_rate)) @ rows.T
    progress = np.minimum(grams[:, 0, 0] / max(final[0, 0], 1e-12), 1)
    evidence = Evidence(
        grams[:, :-1, :-1] + progress[:, None, None] * (now.precision - final[:-1, :-1]),
        grams[:, -1, :-1] + progress[:, None] * (now.pull - final[-1, :-1]),
        None if now.contrast is None else progress[:, None] * now.contrast,
    )
    return points, Belief(evidence, model.posterior.belief.chances.take([source] * len(points)))


def _own_rows(model: Model, source: int) -> Floats:
    """The source's filtered traces less what other features could mimic, then the readings less all the others."""
    features, posterior, mood = model.features, model.posterior, model.mood
    own = slice(source * traces.COUNT, (source + 1) * traces.COUNT)
    covariance = posterior.root[own] @ posterior.root.T
    directions = np.linalg.solve(covariance[:, own], covariance)
    without = posterior.mean - posterior.mean[own] @ directions
    *parts, others = (features.explain(weights) for weights in (*directions, without))
    reward = [*(part.reward for part in parts), features.readings.reward - others.reward]
    state = [*(part.state(mood) for part in parts), features.readings.state - others.state(mood)]
    return mood.rows(np.array(reward), np.array(state))
