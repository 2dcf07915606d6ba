import math

import numpy as np
import pytest

from scoring.tone_deaf.interval import interval_cents
from scoring.tone_deaf.psychometric import chance_right
from tests.scoring.tone_deaf.logs import TYPICAL, honest_log, replayed, scored

ON_THE_FLOOR = "R" * 16 + "WRR" * 5
ON_THE_CEILING = "WW" + "RRW" * 5
ON_BOTH = "R" * 16 + "WRR" + "W" * 20 + "RRWRR" + "R" * 16


def pitch(marks):
    return scored(honest_log(marks)).pitch


@pytest.mark.parametrize(
    ("marks", "threshold_cents"),
    [(TYPICAL, 15.749013), ("RR" + "WRR" * 5, 59.460356), ("R" * 20 + "W" + "R" * 39, 0.594604)],
)
def test_worked_thresholds(marks, threshold_cents):
    assert pitch(marks).threshold_cents == pytest.approx(threshold_cents, abs=1e-6)


def test_the_threshold_is_also_given_as_a_change_of_frequency():
    assert pitch(TYPICAL).threshold_percent == pytest.approx(0.91385, abs=1e-5)


@pytest.mark.parametrize("marks", ["R" * 60, "W" * 60, "R" * 59 + "W"])
def test_fewer_than_two_reversals_give_no_figures(marks):
    result = pitch(marks)
    assert result.trials == 60
    assert (result.threshold_cents, result.threshold_percent, result.interval_cents) == (None,) * 3


@pytest.mark.parametrize(
    ("marks", "limit"),
    [
        pytest.param(TYPICAL, None, id="typical"),
        pytest.param("R" * 60, "floor", id="all right"),
        pytest.param("W" * 60, "ceiling", id="all wrong"),
        pytest.param("W" * 51 + "R" * 9, "ceiling", id="one reversal, ending on 100 cents"),
        pytest.param("W" * 49 + "R" * 11, "floor", id="one reversal, ending under 100 cents"),
        pytest.param(ON_THE_FLOOR, "floor", id="points on the floor"),
        pytest.param(ON_THE_CEILING, "ceiling", id="points on the ceiling"),
        pytest.param("R" * 20 + "W" + "R" * 39, None, id="just one point on the floor"),
        pytest.param("WWRRWRRRRRR" + "WRR" * 3 + "W", None, id="ceiling before the final six"),
        pytest.param(ON_BOTH, "ceiling", id="points on both bounds"),
    ],
)
def test_limits(marks, limit):
    assert pitch(marks).limit == limit


@pytest.mark.parametrize(("slope", "lapse"), [(0.8, 0), (1.6, 0.04)])
def test_the_model_rises_from_a_coin_flip_through_the_threshold_to_its_lapses(slope, lapse):
    chances = [chance_right(step_cents, 20, slope, lapse) for step_cents in (0, 20, 1e6)]
    assert chances == pytest.approx([0.5, 0.70711, 1 - lapse / 2], abs=1e-5)


def fine_interval_cents(trials):
    """The same posterior on a finer grid, summed in logs, with erf inverted by table."""
    erf = np.vectorize(math.erf)
    log_cents, slope, lapse = np.meshgrid(
        np.linspace(math.log(0.125), math.log(1600), 500),
        np.arange(0.85, 1.6, 0.1),
        np.arange(0.004, 0.04, 0.008),
        indexing="ij",
        sparse=True,
    )
    xs = np.linspace(0, 1, 1000)
    k = np.interp(0.2071 / (0.5 - lapse / 2), erf(xs), xs) / np.exp(log_cents * slope)
    hit = {
        step: 0.5 + (0.5 - lapse / 2) * erf(k * step**slope)
        for step in {trial.step_cents for trial in trials}
    }
    log_likelihood = sum(np.log(hit[step] if right else 1 - hit[step]) for step, right, _ in trials)
    mass = np.exp(log_likelihood).sum(axis=(1, 2)).cumsum()
    return np.exp(log_cents.ravel()[np.searchsorted(mass / mass[-1], [0.05, 0.95])])


@pytest.mark.parametrize("marks", [TYPICAL, ON_THE_FLOOR, ON_THE_CEILING, ON_BOTH])
def test_the_interval_agrees_with_a_finer_posterior(marks):
    trials = replayed(marks)
    assert interval_cents(trials) == pytest.approx(fine_interval_cents(trials), rel=0.04)


def test_the_interval_widens_to_hold_the_headline():
    marks = "WWRRWRR" + "R" * 53  # three early reversals, then flawless down to the floor
    result = pitch(marks)
    assert interval_cents(replayed(marks))[1] < 10
    assert result.interval_cents[1] == result.threshold_cents == pytest.approx(356.359, abs=0.001)
