"""Each part, on a few of the lives in which benchmarks/false_findings.py measures it at length."""

import pytest

from benchmarks import false_findings
from tests.patterns.diaries import Life

SLOW = (false_findings.habits_and_goals, false_findings.life_has_changed)


@pytest.mark.parametrize("part", false_findings.PARTS, ids=lambda part: part.__name__)
def test_a_part_seldom_finds_anything_in_noise(part):
    lives, allowed = (4, 0) if part in SLOW else (20, 2)
    assert sum(part(Life(seed, days=180)) for seed in range(lives)) <= allowed
