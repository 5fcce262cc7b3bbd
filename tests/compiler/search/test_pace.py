"""The estimate of the time that a proof needs."""

import pytest

from guesstree.compiler.runtime.pace import Pace


def estimate(*counts):
    """From the count that was left at each second."""
    pace = Pace()
    for second, left in enumerate(counts):
        pace.observe(second, left)
    return pace.estimate(counts[0])


def test_a_steady_pace_gives_the_rest_of_the_time():
    assert estimate(100, 90, 80, 70) == pytest.approx(7)


def test_between_steps_the_estimate_runs_down():
    steps = [1000] * 3 + [800] * 3 + [600]
    assert [estimate(*steps, *[600] * waited) for waited in range(3)] == pytest.approx([9, 8, 7])


def test_a_slow_start_is_forgotten():
    assert estimate(1000, 999, 998, 997, 897, 797, 697, 597, 497) == pytest.approx(4.97)


def test_a_slow_pace_counts_once_it_has_lasted():
    assert estimate(*range(10_000, 9_949, -1)) == pytest.approx(9_950)


@pytest.mark.parametrize(
    "counts",
    [[100], [100, 100], [100, 50], [10_000, 9_999, 9_998, 9_997], [100, 90, 80, 80, 80, 80], [0, 0]],
    ids=["new", "no step", "one step", "too little", "stalled", "nothing to do"],
)
def test_without_evidence_there_is_no_estimate(counts):
    assert estimate(*counts) is None
