"""The batch form of the learner: every day's TD update at once.

With a normal prior, the day-by-day updates of td.py add up to one linear solve. Our prior is not normal, so each
habit's is replaced by the normal stand-in that leaves its posterior mean and covariance as they should be, and the
stand-ins are refined together until they settle. This is expectation propagation; it uses no random numbers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from journal.learning import traces
from journal.learning.belief import Belief, Chances, Evidence
from journal.learning.features import Features
from journal.model.arrays import Floats

_DAMPING = 0.7
_SETTLED = 2e-3  # reward sds
_LEAST_VARIANCE = 1e-7
# The sd that a stand-in starts with for each trace, its slack, and the most that it may otherwise have.
_FIRST_SD = 0.25 / (1 + traces.PEAKS)
_SLACK_SD = 6 * _FIRST_SD * (traces.PEAKS < 3)
_WIDEST_SD = 2 / np.linalg.norm(traces.TRACES, axis=1)


@dataclass(frozen=True, eq=False)
class NormalPrior:
    """A stand-in for each source's prior, and the context's own."""

    precision: Floats  # sources x traces x traces
    pull: Floats  # sources x traces
    context: tuple[Floats, Floats]  # means and sds

    def add_to(self, precision: Floats, pull: Floats) -> tuple[Floats, Floats]:
        """The precision and pull of all weights once this prior is counted."""
        precision = precision.copy()
        block = np.arange(self.pull.size).reshape(self.pull.shape)
        precision[block[:, :, None], block[:, None]] += self.precision
        context, (mean, sd) = np.arange(self.pull.size, len(pull)), self.context
        precision[context, context] += sd**-2
        return precision, pull + np.concatenate([self.pull.ravel(), mean / sd**2])


@dataclass(frozen=True, eq=False)
class Posterior:
    """What is believed about the weights: jointly as a normal, and habit by habit in full."""

    prior: NormalPrior
    mean: Floats
    root: Floats  # the covariance is root @ root.T
    belief: Belief

    @cached_property
    def habit_weights(self) -> Floats:
        return self.mean[: self.prior.pull.size].reshape(self.prior.pull.shape)

    def variance_of(self, features: Floats) -> Floats:
        """The variance of `weights @ feature`, for each row of features."""
        return np.asarray(((features @ self.root) ** 2).sum(axis=-1))


def solve_normal(gram: Floats, prior: NormalPrior) -> tuple[Floats, Floats]:
    """The posterior mean and a root of the covariance. `gram` is rows @ rows.T, with the readings as the last row."""
    precision, pull = prior.add_to(gram[:-1, :-1], gram[-1, :-1])
    factor, _ = lapack.dpotrf(precision.T, lower=1, overwrite_a=1)
    inverse, _ = lapack.dtrtri(factor, lower=1, overwrite_c=1)
    return inverse.T @ (inverse @ pull), inverse.T


def solve(rows: Floats, features: Features, contrast: Floats | None, start: Posterior | None, rounds: int) -> Posterior:
    """The posterior under the full prior, carrying on from an earlier one if there is one."""
    gram, sources, context = rows @ rows.T, len(features.sources), features.context_prior
    if start is None:
        precision, pull = np.tile(np.diag(_FIRST_SD**-2), (sources, 1, 1)), np.zeros((sources, traces.COUNT))
        prior, chances = NormalPrior(precision, pull, context), Chances.at_first(sources)
    else:
        prior, chances = NormalPrior(start.prior.precision, start.prior.pull, context), start.belief.chances
    # Either of two habits that nearly always come together may deserve all the credit. Without slack, their
    # stand-ins settle firmly on half each.
    slack = features.sources.entangled[:, None, None] * np.diag(_SLACK_SD**2)
    for remaining in reversed(range(rounds)):
        mean, root = solve_normal(gram, prior)
        own_mean = mean[: prior.pull.size].reshape(prior.pull.shape)
        own_root = root[: prior.pull.size].reshape(sources, traces.COUNT, len(mean))
        own_covariance = own_root @ own_root.mT
        own_precision = np.linalg.inv(own_covariance)
        evidence = Evidence(own_precision - prior.precision, np.matvec(own_precision, own_mean) - prior.pull, contrast)
        belief = Belief(evidence, chances)
        target, covariance = belief.moments()
        if not remaining or np.abs((target - own_mean) @ traces.TRACES).sum(axis=1).max(initial=0) < _SETTLED:
            break
        mean_step = own_mean + _DAMPING * (target - own_mean)
        covariance_step = own_covariance + _DAMPING * (covariance - own_covariance)
        prior = NormalPrior(*_stand_in(evidence, mean_step, covariance_step, slack), context)
        chances = belief.learned_chances()
    return Posterior(prior, mean, root, belief)


def _stand_in(evidence: Evidence, mean: Floats, covariance: Floats, slack: Floats) -> tuple[Floats, Floats]:
    """The precision and pull of the normal priors that turn this evidence into these moments."""
    scale = np.outer(_WIDEST_SD, _WIDEST_SD)
    wanted = np.linalg.inv(covariance + _LEAST_VARIANCE * np.eye(traces.COUNT)) - evidence.precision
    # A belief torn between "nothing" and "a lot" can ask for a negative precision, which no normal prior has.
    strengths, axes = np.linalg.eigh(wanted * scale)
    precision = np.linalg.inv((axes / np.maximum(strengths, 1)[:, None]) @ axes.mT * scale + slack)
    return precision, np.matvec(precision + evidence.precision, mean) - evidence.pull
