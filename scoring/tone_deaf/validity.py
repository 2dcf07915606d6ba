"""How well one run measures simulated listeners whose true thresholds are known.

The figures describe the procedure under the model of a listener, not people.
"""

import math
from dataclasses import dataclass
from statistics import fmean, median

from scoring.draws import Draws
from scoring.tone_deaf import pitch
from scoring.tone_deaf.psychometric import LAPSE_RANGE, SLOPE_RANGE
from scoring.tone_deaf.records import PitchResult
from scoring.tone_deaf.simulated import Listener
from scoring.tone_deaf.staircase import Staircase


@dataclass(frozen=True)
class Population:
    """Listeners with log-uniform thresholds, and uniform slopes and lapses."""

    label: str
    thresholds_cents: tuple[float, float] = (5, 80)
    slopes: tuple[float, float] = SLOPE_RANGE

    def draw(self, draws: Draws) -> Listener:
        low_cents, high_cents = self.thresholds_cents
        fixed = low_cents == high_cents
        return Listener(
            threshold_cents=low_cents if fixed else draws.log_uniform(low_cents, high_cents),
            slope=draws.uniform(*self.slopes),
            lapse=draws.uniform(*LAPSE_RANGE),
        )


POOLED = Population("5–80 cents, pooled")
MEASURED = (
    POOLED,
    Population("5–10 cents", (5, 10)),
    Population("10–20 cents", (10, 20)),
    Population("20–40 cents", (20, 40)),
    Population("40–80 cents", (40, 80)),
    Population("5–80 cents, shallower (slope 0.5)", slopes=(0.5, 0.5)),
    Population("5–80 cents, steeper (slope 2.5)", slopes=(2.5, 2.5)),
)
COIN_FLIPPERS = Population("coin-flippers", (math.inf, math.inf))
SEMITONE_LISTENERS = Population("100 cents", (100, 100))


@dataclass(frozen=True)
class Accuracy:
    """One population's figures. Ratios are worked out on logs, and 1 is perfect."""

    listeners: str
    runs: int  # those that gave a threshold, which all the figures are over
    bias_ratio: float  # the geometric mean of measured / true
    error_ratio: float  # exp of the root mean square of ln(measured / true)
    coverage_percent: float  # intervals that hold the true threshold
    width_ratio: float  # the median of an interval's high end / low end
    mean_trials: float


@dataclass(frozen=True)
class LimitShare:
    """How often a population is told that it is beyond what the test can measure."""

    listeners: str
    runs: int
    limit_percent: float


@dataclass(frozen=True)
class Figures:
    """Two tables: a row for each population, and a column for each field."""

    accuracy: list[Accuracy]
    limits: list[LimitShare]


def figures(runs: int, seed: int) -> Figures:
    """Play `runs` simulated listeners from each population."""
    draws = Draws(seed)
    return Figures(
        accuracy=[accuracy(population, runs, draws) for population in MEASURED],
        limits=[limit_share(each, runs, draws) for each in (COIN_FLIPPERS, SEMITONE_LISTENERS)],
    )


def accuracy(population: Population, runs: int, draws: Draws) -> Accuracy:
    log_errors, covered, width_ratios, trial_counts = [], [], [], []
    for true_cents, result in _simulate(population, runs, draws):
        if result.threshold_cents is None or result.interval_cents is None:
            continue
        low_cents, high_cents = result.interval_cents
        log_errors.append(math.log(result.threshold_cents / true_cents))
        covered.append(low_cents <= true_cents <= high_cents)
        width_ratios.append(high_cents / low_cents)
        trial_counts.append(result.trials)
    return Accuracy(
        listeners=population.label,
        runs=len(log_errors),
        bias_ratio=math.exp(fmean(log_errors)),
        error_ratio=math.exp(math.sqrt(fmean(error**2 for error in log_errors))),
        coverage_percent=100 * fmean(covered),
        width_ratio=median(width_ratios),
        mean_trials=fmean(trial_counts),
    )


def limit_share(population: Population, runs: int, draws: Draws) -> LimitShare:
    limited = [result.limit is not None for _, result in _simulate(population, runs, draws)]
    return LimitShare(listeners=population.label, runs=runs, limit_percent=100 * fmean(limited))


def _simulate(population: Population, runs: int, draws: Draws) -> list[tuple[float, PitchResult]]:
    """Each listener's true threshold, and the result of their one staircase."""
    if runs < 1:
        raise ValueError(f"runs must be at least 1, not {runs}")
    outcomes = []
    for _ in range(runs):
        listener = population.draw(draws)
        staircase = Staircase()
        while not staircase.finished:
            staircase.record(listener.is_right(staircase.step_cents, draws))
        outcomes.append((listener.threshold_cents, pitch.result(staircase.trials)))
    return outcomes
