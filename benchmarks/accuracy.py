"""Score the learner on simulated lives whose true values are known.

    python -m benchmarks.accuracy --days 90 365 1095
    python -m benchmarks.accuracy --worlds harder
    python -m benchmarks.accuracy --diary days.csv

A diary is the file that `journal export --format days` writes. Its rewards are shifted by whole
weeks so that no habit can matter, and it is scored as it stands and with effects planted in it.
"""

import argparse
import pkgutil
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

from benchmarks.rivals import RIVALS, Learner
from journal.simulation import harder
from journal.simulation.lives import DISCOUNT, WORLDS, World, live

Life = tuple[str, pd.DataFrame, pd.Series]  # its world, its diary, the truth


def simulated(worlds: Mapping[str, World], length: int, seeds: range) -> Iterator[Life]:
    for number, (name, world) in enumerate(worlds.items()):
        for seed in seeds:
            yield name, *live(world, length, 1000 * seed + number, harder.any_effect)


def planted(days: pd.DataFrame, kinds: tuple[str, ...], seeds: range) -> Iterator[Life]:
    for seed in seeds:
        yield "diary", *harder.plant(days, kinds, seed)


def read_diary(path: str) -> pd.DataFrame:
    """A real diary in the form that the rivals take: a row a day, with no amounts and no states."""
    days = pd.read_csv(path, index_col=0, parse_dates=True).groupby(level=0).mean().copy()
    done = days.drop(columns=["reward", "state"], errors="ignore") > 0
    return done.astype(int).assign(reward=days["reward"])


def trial(learner: Learner, lives: Iterable[Life]) -> pd.DataFrame:
    """Every method's estimate beside the truth: a row per life, method and habit."""
    rows = []
    for name, days, truth in lives:
        for method, estimate in {"learner": learner, **RIVALS}.items():
            found = estimate(days.copy(), discount=DISCOUNT).reindex(truth.index)
            if found["value"].isna().any():
                raise ValueError(f"{method} gave no value for some habits in the world {name}")
            rows.append(found.assign(world=name, method=method, truth=truth))
    return pd.concat(rows, ignore_index=True)


def errors(rows: pd.DataFrame) -> pd.DataFrame:
    """Root mean square error by world and method."""
    squared = (rows["value"] - rows["truth"]) ** 2
    return squared.groupby([rows["world"], rows["method"]], sort=False).mean().unstack(sort=False) ** 0.5


def honesty(rows: pd.DataFrame) -> dict[str, float]:
    """How one method's verdicts and intervals stand against the truth."""
    call = rows["verdict"].map({"helps": 1, "hurts": -1}).fillna(0)
    matters = rows["truth"].abs() >= 0.2
    covered = rows["truth"].between(rows["low"], rows["high"])
    return {
        "false calls": (call != 0)[rows["truth"] == 0].mean(),
        "found": (call == np.sign(rows["truth"]))[matters].mean(),
        "covered": covered[matters].mean(),
    }


def summary(rows: pd.DataFrame) -> dict[str, float]:
    """The headline figures. A lead is a rival's mean error over the learner's."""
    error = errors(rows).mean()
    return {
        "lead over trackers": error[["same day", "+next day"]].min() / error["learner"],
        "lead over best rival": error.drop("learner").min() / error["learner"],
        **honesty(rows[rows["method"] == "learner"]),
    }


def describe(figures: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())


def report(title: str, rows: pd.DataFrame) -> None:
    table = errors(rows)
    table.loc["mean"] = table.mean()
    print(f"\nError in habit value {title}\n{table.round(3)}")
    print("same day:", describe(honesty(rows[rows["method"] == "same day"])))
    print("learner: ", describe(summary(rows)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--learner", default="journal:habit_values", help="module:function")
    parser.add_argument("--worlds", choices=["yardstick", "harder"], default="yardstick")
    parser.add_argument("--days", type=int, nargs="+", default=[365])
    parser.add_argument("--lives", type=int, default=20, help="lives per world")
    parser.add_argument("--first-seed", type=int, default=0, help="develop on other seeds than the published ones")
    parser.add_argument("--diary", help="score on a real diary instead")
    arguments = parser.parse_args()
    learner = pkgutil.resolve_name(arguments.learner)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.lives)
    if arguments.diary:
        days = read_diary(arguments.diary)
        report("with rewards shifted", trial(learner, planted(days, (), seeds)))
        report("with effects planted", trial(learner, planted(days, harder.PLANTED, seeds)))
        return
    worlds = WORLDS if arguments.worlds == "yardstick" else harder.WORLDS
    for length in arguments.days:
        report(f"after {length} days", trial(learner, simulated(worlds, length, seeds)))


if __name__ == "__main__":
    main()
