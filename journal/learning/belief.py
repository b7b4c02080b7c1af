"""Bayes' rule for one habit at a time: the prior's families, weighed against what the diary says about its traces."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from journal.learning import prior, traces
from journal.learning.mixture import Mixture
from journal.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Evidence:
    """A normal likelihood for the weights of each of several habits: log L = pull @ w - w @ precision @ w / 2."""

    precision: Floats  # habits x traces x traces
    pull: Floats  # habits x traces
    # Differences between episodes of one day, which measure the same-day effect if that stays in its episode.
    contrast: Floats | None = None  # habits x (precision, pull, log odds of that against spreading, at zero effect)

    def take(self, habits: list[int]) -> "Evidence":
        return Evidence(
            self.precision[habits], self.pull[habits], None if self.contrast is None else self.contrast[habits]
        )

    def readings(self) -> list[tuple[Floats, Floats, Floats]]:
        """Precision, pull and log weight if same-day effects spread over the day; and if they do not."""
        spread = (self.precision, self.pull, np.zeros(len(self.pull)))
        if self.contrast is None:
            return [spread]
        precision, pull = self.precision.copy(), self.pull.copy()
        precision[:, 0, 0] += self.contrast[:, 0]
        pull[:, 0] += self.contrast[:, 1]
        return [spread, (precision, pull, self.contrast[:, 2])]


@dataclass(frozen=True, eq=False)
class Chances:
    """How common each kind of habit is thought to be, in the prior of each habit."""

    matters: Floats
    family: Floats
    size: Floats
    moment: Floats

    @classmethod
    def at_first(cls, habits: int) -> Self:
        family = np.array([family.chance for family in prior.FAMILIES])
        first = (prior.MATTERS_CHANCE, family, prior.SIZE_CHANCE, prior.MOMENT_CHANCE)
        return cls(*(np.tile(chance / chance.sum(), (habits, 1)) for chance in first))

    def take(self, habits: list[int]) -> "Chances":
        return Chances(self.matters[habits], self.family[habits], self.size[habits], self.moment[habits])


class _Case:
    """The posterior if a habit is of one family. Given shape and size, weights are `centre + size * direction`."""

    def __init__(self, family: prior.Family, precision: Floats, pull: Floats, log_weight: Floats) -> None:
        play, shapes, self.open_mind = family.play, family.shapes, family.open_mind
        loaded = shapes @ precision  # habits x shapes x traces
        if play.size:
            stiffness = np.eye(play.shape[1]) + play.T @ precision @ play
            self.covariance = play @ np.linalg.inv(stiffness) @ play.T
            self.centre = np.matvec(self.covariance, pull)
            self.direction = shapes - loaded @ self.covariance
            log_weight = log_weight + (np.vecdot(pull, self.centre) - np.linalg.slogdet(stiffness)[1]) / 2
        else:
            self.covariance, self.centre = np.zeros_like(precision), np.zeros_like(pull)
            self.direction = np.broadcast_to(shapes, loaded.shape)
        firmness = np.maximum(np.vecdot(loaded, self.direction), 0)[..., None]
        lean = np.matvec(self.direction, pull)[..., None]
        shrink = 1 / (1 + firmness * prior.SIZE_SD**2)  # habits x shapes x sizes
        surplus = lean - firmness * prior.SIZES
        self.size_variance = prior.SIZE_SD**2 * shrink
        self.size = prior.SIZES + self.size_variance * surplus
        fit = prior.SIZES * (lean + surplus) + self.size_variance * surplus**2 + np.log(shrink)
        self.log_likelihood = fit / 2 + log_weight[:, None, None] - np.log(len(shapes))


class Belief:
    """The exact posterior of each habit's weights, given its evidence and its prior."""

    def __init__(self, evidence: Evidence, chances: Chances) -> None:
        self.evidence, self.chances = evidence, chances
        readings = evidence.readings()
        families = (prior.NOTHING, *prior.FAMILIES)
        self._cases = [_Case(family, *reading) for reading in readings for family in families]
        self._starts = np.cumsum([0, *(case.size.shape[1] for case in self._cases)])
        log_likelihood = np.concatenate([case.log_likelihood for case in self._cases], axis=1)
        family = np.hstack([chances.matters[:, :1], chances.matters[:, 1:] * chances.family])
        case = np.hstack([family * chances.moment[:, [reading]] for reading in range(len(readings))])
        chance = np.exp(log_likelihood - log_likelihood.max(axis=(1, 2), keepdims=True))
        chance *= np.repeat(case, np.diff(self._starts), axis=1)[..., None] * np.tile(chances.size, 2)[:, None]
        self._chance = chance / chance.sum(axis=(1, 2), keepdims=True)  # habits x shapes of every case x sizes
        self._size = np.concatenate([case.size for case in self._cases], axis=1)
        self._size_variance = np.concatenate([case.size_variance for case in self._cases], axis=1)
        self._direction = np.concatenate([case.direction for case in self._cases], axis=1)
        self._centre = np.stack([case.centre for case in self._cases], axis=1)
        self._covariance = np.stack([case.covariance for case in self._cases], axis=1)

    def take(self, habits: list[int]) -> "Belief":
        return Belief(self.evidence.take(habits), self.chances.take(habits))

    def _by_case(self, by_shape: Floats) -> Floats:
        return np.add.reduceat(by_shape, self._starts[:-1], axis=1)

    def moments(self) -> tuple[Floats, Floats]:
        """The mean and covariance of each habit's weights."""
        chance = self._by_case(self._chance.sum(axis=2))
        first = self._by_case(np.vecdot(self._chance, self._size)[..., None] * self._direction)
        second = np.vecdot(self._chance, self._size**2 + self._size_variance)
        placed = chance[..., None] * self._centre + first
        mean = placed.sum(axis=1)
        square = (
            np.einsum("hc,hcij->hij", chance, self._covariance) + placed.mT @ self._centre + self._centre.mT @ first
        )
        square += (self._direction.mT * second[:, None]) @ self._direction
        return mean, square - mean[:, :, None] * mean[:, None]

    def learned_chances(self) -> Chances:
        """Each habit's prior, brought up to date by what all the other habits have turned out to be."""
        kinds = len(prior.FAMILIES) + 1
        chance = self._by_case(self._chance)
        chance = chance.reshape(len(chance), chance.shape[1] // kinds, kinds, 2, len(prior.SIZE_CHANCE)).sum(axis=3)
        active = chance[:, :, 1:]
        first = Chances.at_first(1)

        def learn(expected: Floats, weight: float, seen: Floats) -> Floats:
            counts = weight * expected + np.maximum(seen.sum(axis=0) - seen, 0)
            return np.asarray(counts / counts.sum(axis=1, keepdims=True))

        matters = active.sum(axis=(1, 2, 3))
        return Chances(
            learn(first.matters, prior.MATTERS_WEIGHT, np.column_stack([1 - matters, matters])),
            learn(first.family, prior.FAMILY_WEIGHT, active.sum(axis=(1, 3))),
            learn(first.size, prior.SIZE_WEIGHT, active.sum(axis=(1, 2))),
            learn(first.moment, prior.MOMENT_WEIGHT, active.sum(axis=(2, 3))),
        )

    def about(self, questions: Floats) -> Mixture:
        """The belief about `weights @ question`, for each habit and each row of questions."""
        questions = questions.reshape(-1, traces.COUNT)
        along = (self._direction @ questions.T)[:, :, None]  # habits x shapes x 1 x questions
        # A family's shapes are merged into one normal curve per size, which keeps quantiles quick.
        chance = np.maximum(self._chance, 1e-200)
        total = self._by_case(chance)[..., None]
        first = self._by_case((chance * self._size)[..., None] * along) / total
        second = self._by_case((chance * (self._size**2 + self._size_variance))[..., None] * along**2) / total
        means = first + (self._centre @ questions.T)[:, :, None]
        variances = second - first**2 + np.vecdot(questions @ self._covariance, questions)[:, :, None]
        open_chance = total * np.array([case.open_mind for case in self._cases])[:, None, None]
        open_chance /= open_chance.sum(axis=(1, 2), keepdims=True)
        parts = (total, open_chance, means, np.sqrt(np.maximum(variances, 0)))
        return Mixture(*(p.reshape(len(p), p.shape[1] * p.shape[2], p.shape[3]).mT.copy() for p in parts))
