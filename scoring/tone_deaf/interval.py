"""A 90% interval for the threshold, from a grid posterior over every trial of a run.

The prior is flat in log threshold, slope and lapse. Only elementwise arithmetic is used: a matrix
product would go through BLAS, whose threads cost more than they save and reorder the sums.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scoring.tone_deaf.psychometric import LAPSE_RANGE, SLOPE_RANGE, chance_right
from scoring.tone_deaf.staircase import CEILING_CENTS, FLOOR_CENTS, Trial

COVERAGE = 0.9
# Past both bounds, so that a run that rests on one isn't given false precision by the grid's edge.
THRESHOLD_RANGE_CENTS = (FLOOR_CENTS / 4, CEILING_CENTS * 4)
THRESHOLD_CELLS = 96
SLOPE_CELLS = 4
LAPSE_CELLS = 3

Grid = NDArray[np.float64]


def _midpoints(low: float, high: float, cells: int) -> list[float]:
    return [low + (high - low) * (cell + 0.5) / cells for cell in range(cells)]


_LOG_LOW, _LOG_HIGH = map(math.log, THRESHOLD_RANGE_CENTS)
_LOG_EDGES = np.linspace(_LOG_LOW, _LOG_HIGH, THRESHOLD_CELLS + 1)
_THRESHOLDS_CENTS = [math.exp(log) for log in _midpoints(_LOG_LOW, _LOG_HIGH, THRESHOLD_CELLS)]
_SHAPES = [
    (slope, lapse)
    for slope in _midpoints(*SLOPE_RANGE, SLOPE_CELLS)
    for lapse in _midpoints(*LAPSE_RANGE, LAPSE_CELLS)
]


@lru_cache(maxsize=64)  # a staircase has 40 possible steps, at 18 KB each
def _chances(step_cents: float) -> tuple[Grid, Grid]:
    """The chance of a miss and of a hit at this step: a row per shape, a column per threshold."""
    hit = np.array(
        [
            [chance_right(step_cents, cents, slope, lapse) for cents in _THRESHOLDS_CENTS]
            for slope, lapse in _SHAPES
        ]
    )
    return 1 - hit, hit


def interval_cents(trials: Iterable[Trial]) -> tuple[float, float]:
    """The posterior's 5th and 95th percentiles."""
    # Every cell has some lapse, so no chance is under 0.003 and 60 of them can't underflow.
    likelihood = np.ones((len(_SHAPES), THRESHOLD_CELLS))
    for trial in trials:
        miss, hit = _chances(trial.step_cents)
        likelihood *= hit if trial.right else miss
    mass_below_edges = np.zeros(THRESHOLD_CELLS + 1)
    mass_below_edges[1:] = likelihood.sum(axis=0).cumsum()
    total = mass_below_edges[-1]
    tail = total * (1 - COVERAGE) / 2
    log_low, log_high = np.interp((tail, total - tail), mass_below_edges, _LOG_EDGES)
    return math.exp(log_low), math.exp(log_high)
