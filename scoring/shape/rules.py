"""Shape recall's targets and score. The curve is our calibration, not a standard."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scoring.draws import Draws
from scoring.recall import Form, LeanInterval, Ranges, clamp, mean, noise
from scoring.shape.grid import folded_rotation, overlap
from scoring.shape.records import (
    Kind,
    ShapeGuess,
    ShapeLog,
    ShapeResult,
    ShapeRound,
    ShapeStimuli,
    ShapeSummary,
    ShapeTarget,
)


class Level(NamedTuple):
    shapes: tuple[tuple[Kind, int], ...]
    radius: tuple[float, float]
    center: tuple[float, float]
    rotation_steps: int  # in a full turn
    shown_ms: int


LEVELS = {
    "easy": Level(
        shapes=(("circle", 0), ("polygon", 3), ("polygon", 4), ("polygon", 5), ("star", 5)),
        radius=(0.18, 0.30),
        center=(0.35, 0.65),
        rotation_steps=24,
        shown_ms=5000,
    ),
    "hard": Level(
        shapes=(("circle", 0), ("polygon", 3), ("polygon", 5), ("polygon", 6), ("star", 6)),
        radius=(0.12, 0.22),
        center=(0.25, 0.75),
        rotation_steps=36_000,
        shown_ms=2000,
    ),
}
GUESS_RANGES = {"x": (0, 1), "y": (0, 1), "radius": (0.02, 0.5)}
SIMULATED_SLIP = {"easy": 1.0, "hard": 1.3}


def round_score(
    overlap_share: float, rotation_drift: float, sides: int, radius_ratio: float
) -> float:
    """Judge by overlap, less up to a quarter each for a wrong turn and a wrong size."""
    turn = abs(rotation_drift) * sides / 180
    size = min(1, abs(math.log2(radius_ratio)))
    error = 1 - overlap_share * (1 - 0.25 * turn) * (1 - 0.25 * size)
    return 10 * (1 - math.pow(error, 1.5))


def _rotation_drift(target: ShapeTarget, guess: ShapeGuess) -> float:
    sides = target.sides
    if not sides:
        return 0
    # Folded before the subtraction, or a huge rotation would swallow the target's.
    turn = folded_rotation(guess.rotation, sides) - folded_rotation(target.rotation, sides)
    return math.remainder(turn, 360 / sides)


def _round(target: ShapeTarget, guess: ShapeGuess) -> ShapeRound:
    overlap_share = overlap(target, guess)
    rotation_drift = _rotation_drift(target, guess)
    radius_ratio = guess.radius / target.radius
    return ShapeRound(
        score=round_score(overlap_share, rotation_drift, target.sides, radius_ratio),
        overlap=overlap_share,
        center_drift=math.hypot(guess.x - target.x, guess.y - target.y),
        scale_drift=radius_ratio - 1,
        rotation_drift=rotation_drift,
    )


class ShapeForm(Form[ShapeTarget, ShapeGuess, ShapeRound, ShapeSummary]):
    target_model = ShapeTarget
    guess_model = ShapeGuess
    round_model = ShapeRound
    stimuli_model = ShapeStimuli
    log_model = ShapeLog
    result_model = ShapeResult

    def draw_targets(self, draws: Draws, difficulty: str) -> list[ShapeTarget]:
        level = LEVELS[difficulty]
        steps = level.rotation_steps
        return [
            ShapeTarget(
                kind=kind,
                sides=sides,
                x=round(draws.uniform(*level.center), 4),
                y=round(draws.uniform(*level.center), 4),
                radius=round(draws.uniform(*level.radius), 4),
                rotation=draws.whole(0, steps - 1) * 360 / steps if sides else 0,
            )
            for kind, sides in level.shapes
        ]

    def shown_ms(self, target: ShapeTarget, difficulty: str) -> int:
        return LEVELS[difficulty].shown_ms

    def guess_ranges(self, difficulty: str) -> Ranges:
        return GUESS_RANGES

    def measure(
        self, pairs: Sequence[tuple[ShapeTarget, ShapeGuess]], difficulty: str
    ) -> list[ShapeRound]:
        return [_round(target, guess) for target, guess in pairs]

    def summarize(
        self, targets: Sequence[ShapeTarget], rounds: Sequence[ShapeRound], difficulty: str
    ) -> ShapeSummary:
        scale_drifts = [played.scale_drift for played in rounds]
        interval = LeanInterval.of(scale_drifts)
        return ShapeSummary(
            mean_overlap=mean([played.overlap for played in rounds]),
            mean_center_drift=mean([played.center_drift for played in rounds]),
            mean_scale_drift=mean(scale_drifts),
            mean_rotation_drift=mean([played.rotation_drift for played in rounds]),
            lean_interval=interval,
            lean=interval.lean("smaller", "larger"),
        )

    def simulate_guess(self, target: ShapeTarget, draws: Draws, difficulty: str) -> ShapeGuess:
        slip = SIMULATED_SLIP[difficulty]
        radius = target.radius * math.exp(noise(draws, 0.07 * slip))
        return ShapeGuess(
            x=clamp(round(target.x + noise(draws, 0.015 * slip), 4), *GUESS_RANGES["x"]),
            y=clamp(round(target.y + noise(draws, 0.015 * slip), 4), *GUESS_RANGES["y"]),
            radius=clamp(round(radius, 4), *GUESS_RANGES["radius"]),
            rotation=round(target.rotation + noise(draws, 6 * slip), 1),
        )


FORM = ShapeForm()
