"""Picking a question that fits and has not been asked lately."""

import random
from collections.abc import Collection, Mapping, Sequence

from journal.learning.replay.occasions import Occasion

REST_DAYS = 45


def pick(
    library: Mapping[str, Sequence[str]],
    fitting: Sequence[Occasion],
    asked: Mapping[str, int],
    in_hand: Collection[str],
    today: int,
    seed: int,
) -> tuple[Occasion, str]:
    """The most telling occasion that has a rested prompt, or else the fitting prompt that was asked longest ago.

    `asked` has the day on which each prompt was last used. `in_hand` has the kinds of the day's other cards, which
    give way to any other particular occasion. The last occasion is the one that always fits, and stays last.
    """
    *particular, general = fitting
    choices = [
        (occasion, prompt)
        for occasion in (*sorted(particular, key=lambda occasion: occasion.kind in in_hand), general)
        for prompt in sorted(_shuffled(library[occasion.kind], seed), key=lambda prompt: asked.get(prompt, 0))
    ]
    return min(choices, key=lambda choice: max(asked.get(choice[1], 0), today - REST_DAYS))


def _shuffled(prompts: Sequence[str], seed: int) -> list[str]:
    return random.Random(seed).sample(prompts, len(prompts))
