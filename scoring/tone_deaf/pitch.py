"""Telling up from down: the pairs of tones, and the threshold that a staircase gives."""

import math
from collections.abc import Sequence

from pydantic import TypeAdapter

from scoring.draws import Draws
from scoring.tone_deaf.interval import interval_cents
from scoring.tone_deaf.records import Direction, Limit, Log, Pair, PitchResult, Stimuli
from scoring.tone_deaf.staircase import (
    CEILING_CENTS,
    FIRST_STEP_CENTS,
    FLOOR_CENTS,
    MAX_TRIALS,
    Trial,
)

LOWEST_HZ = 330
HIGHEST_HZ = 660
TONE_MS = 350
GAP_MS = 400
DIRECTIONS: tuple[Direction, Direction] = ("higher", "lower")

AVERAGED_REVERSALS = 6
LEAST_REVERSALS = 2
POINTS_ON_BOUND_FOR_LIMIT = 2

# Every submit redraws all 60 pairs, so the logs are taken once and the pairs built in one call.
_LOG_HZ_RANGE = (math.log(LOWEST_HZ), math.log(HIGHEST_HZ))
_PAIRS = TypeAdapter(list[Pair])


def draw_pairs(draws: Draws) -> list[Pair]:
    """A new first tone for each pair, so that no remembered pitch can stand in for comparing."""
    return _PAIRS.validate_python(
        [
            {
                "first_hz": round(100 * math.exp(draws.uniform(*_LOG_HZ_RANGE))) / 100,
                "direction": DIRECTIONS[draws.fraction() >= 0.5],
            }
            for _ in range(MAX_TRIALS)
        ]
    )


def rights(stimuli: Stimuli, log: Log) -> list[bool]:
    """Whether each answer was right, going by the ticket's directions."""
    return [
        played.answer == pair.direction
        for pair, played in zip(stimuli.pitch, log.pitch, strict=False)
    ]


def result(trials: Sequence[Trial]) -> PitchResult:
    """The result of a finished staircase."""
    reversals_cents = [trial.step_cents for trial in trials if trial.reversal]
    points_cents = reversals_cents[-AVERAGED_REVERSALS:]
    if len(points_cents) < LEAST_REVERSALS:
        return PitchResult(
            threshold_cents=None,
            threshold_percent=None,
            interval_cents=None,
            limit="floor" if trials[-1].step_cents < FIRST_STEP_CENTS else "ceiling",
            trials=len(trials),
            reversals_cents=reversals_cents,
        )
    threshold_cents = math.exp(math.fsum(map(math.log, points_cents)) / len(points_cents))
    low_cents, high_cents = interval_cents(trials)
    return PitchResult(
        threshold_cents=threshold_cents,
        threshold_percent=100 * (2 ** (threshold_cents / 1200) - 1),
        # The headline uses the last reversals and the interval every trial, so they can disagree.
        interval_cents=[min(low_cents, threshold_cents), max(high_cents, threshold_cents)],
        limit=_limit(points_cents),
        trials=len(trials),
        reversals_cents=reversals_cents,
    )


def _limit(points_cents: list[float]) -> Limit | None:
    """A run that rests on both bounds is no evidence of fine hearing, so the ceiling wins."""
    if points_cents.count(CEILING_CENTS) >= POINTS_ON_BOUND_FOR_LIMIT:
        return "ceiling"
    if points_cents.count(FLOOR_CENTS) >= POINTS_ON_BOUND_FOR_LIMIT:
        return "floor"
    return None
