import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from scoring.shape import FORM, ShapeGuess, ShapeLog, ShapeTarget, cells, round_score, vertices

CIRCLE, TRIANGLE, SQUARE, PENTAGON = ("circle", 0), ("polygon", 3), ("polygon", 4), ("polygon", 5)
HEXAGON, STAR_5, STAR_6 = ("polygon", 6), ("star", 5), ("star", 6)
WITH_CORNERS = [TRIANGLE, SQUARE, PENTAGON, HEXAGON, STAR_5, STAR_6]


def target_at(shape, x=0.5, y=0.5, radius=0.25, rotation=0):
    return ShapeTarget(kind=shape[0], sides=shape[1], x=x, y=y, radius=radius, rotation=rotation)


def guess_at(x=0.5, y=0.5, radius=0.25, rotation=0):
    return ShapeGuess(x=x, y=y, radius=radius, rotation=rotation)


def cells_by_bearing(shape, pose):
    """Another way to the same cells: compare each center's distance with the outline's."""
    kind, sides = shape
    rows, columns = np.mgrid[:64, :64]
    right, up = (columns + 0.5) / 64 - pose.x, pose.y - (rows + 0.5) / 64
    reach = 1
    if sides:
        half = math.pi / sides
        inner = 0.45 if kind == "star" else math.cos(half)
        bearing = np.arctan2(right, up) - math.radians(pose.rotation)
        off_tip = np.abs((bearing + half) % (2 * half) - half)
        reach = inner * math.sin(half) / (np.sin(off_tip) + inner * np.sin(half - off_tip))
    inside = np.hypot(right, up) < reach * pose.radius
    return set(zip(columns[inside].tolist(), rows[inside].tolist(), strict=True))


@pytest.mark.parametrize(
    ("shape", "target", "guess", "overlap", "rotation_drift", "score"),
    [
        (CIRCLE, (0.5, 0.5, 0.25, 0), (0.53, 0.48, 0.22, 77), 0.762255, 0, 8.574455),
        (SQUARE, (0.45, 0.55, 0.24, 15), (0.45, 0.55, 0.24, 105), 1, 0, 10),
        (TRIANGLE, (0.4, 0.6, 0.27, 30), (0.42, 0.57, 0.25, 140), 0.675294, -10, 7.742012),
        (STAR_5, (0.5, 0.45, 0.3, 0), (0.51, 0.45, 0.3, 30), 0.451565, 30, 4.849836),
        (PENTAGON, (0.35, 0.35, 0.18, 0), (0.9, 0.9, 0.1, 0), 0, 0, 0),
    ],
)
def test_worked_cases(shape, target, guess, overlap, rotation_drift, score):
    played = FORM.score_round(target_at(shape, *target), guess_at(*guess), "easy")
    assert (played.overlap, played.rotation_drift) == approx((overlap, rotation_drift), abs=1e-6)
    unrounded = round_score(played.overlap, rotation_drift, shape[1], guess[2] / target[2])
    assert unrounded == approx(score, abs=1e-6)
    assert played.score == round(score, 2)


def test_vertices_start_straight_up_and_turn_clockwise():
    diamond = [(0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)]
    assert np.allclose(vertices(target_at(SQUARE)), diamond)
    assert vertices(target_at(TRIANGLE), guess_at(rotation=90))[0] == approx((0.75, 0.5))
    assert vertices(target_at(CIRCLE)) == []


@pytest.mark.parametrize("shape", [CIRCLE, *WITH_CORNERS])
def test_cells_are_those_with_their_center_inside_even_over_the_edge(shape):
    uniform = random.Random(1).uniform
    poses = [(uniform(0, 1), uniform(0, 1), uniform(0.02, 0.5), uniform(0, 720)) for _ in range(40)]
    for pose in [*poses, (0, 0, 0.5, 1), (1, 1, 0.5, 1), (0.5, 0.5, 0.3, 45)]:
        assert cells(target_at(shape), guess_at(*pose)) == cells_by_bearing(shape, guess_at(*pose))


@pytest.mark.parametrize("shape", WITH_CORNERS)
@given(tenths=st.integers(0, 3600), turns=st.integers(-1000, 1000))
def test_turning_a_shape_by_its_own_symmetry_changes_nothing(shape, tenths, turns):
    target, plain = target_at(shape, rotation=15), guess_at(rotation=tenths / 10)
    turned = guess_at(rotation=tenths / 10 + turns * 360 / shape[1])
    assert cells(target, turned) == cells(target, plain)
    assert FORM.score_round(target, turned, "easy") == FORM.score_round(target, plain, "easy")


@pytest.mark.parametrize("rotation", [1e308, -1e308, 1e-320, -1e-320, 2**200])
def test_any_finite_rotation_counts_as_its_remainder(rotation):
    target = target_at(PENTAGON, rotation=15)
    remainder = guess_at(rotation=int(rotation) % 72)
    played = FORM.score_round(target, guess_at(rotation=rotation), "easy")
    assert played == FORM.score_round(target, remainder, "easy")


def test_a_circle_has_no_rotation():
    assert FORM.score_round(target_at(CIRCLE), guess_at(rotation=77), "easy").score == 10


@pytest.mark.parametrize(("ratio", "lean"), [(1.1, "larger"), (0.9, "smaller")])
def test_the_summary_holds_the_mean_drifts_and_leans_with_size(ratio, lean):
    stimuli = FORM.stimuli(1, "easy")
    guesses = [
        guess_at(t.x + 0.03, t.y - 0.04, t.radius * ratio, t.rotation + 5) for t in stimuli.rounds
    ]
    result = FORM.score(stimuli, ShapeLog(rounds=guesses), "easy")
    summary = result.summary
    assert summary.mean_overlap == approx(np.mean([played.overlap for played in result.rounds]))
    assert (summary.mean_center_drift, summary.mean_scale_drift) == approx((0.05, ratio - 1))
    assert (summary.mean_rotation_drift, summary.lean) == (approx(4), lean)


@pytest.mark.parametrize(
    ("difficulty", "shapes", "radii", "centers", "in_steps"),
    [
        ("easy", [CIRCLE, TRIANGLE, SQUARE, PENTAGON, STAR_5], (0.18, 0.3), (0.35, 0.65), True),
        ("hard", [CIRCLE, TRIANGLE, PENTAGON, HEXAGON, STAR_6], (0.12, 0.22), (0.25, 0.75), False),
    ],
)
def test_targets_keep_to_their_level(difficulty, shapes, radii, centers, in_steps):
    targets = [target for seed in range(200) for target in FORM.stimuli(seed, difficulty).rounds]
    assert [(target.kind, target.sides) for target in targets] == shapes * 200
    for field, (low, high) in {"radius": radii, "x": centers, "y": centers}.items():
        values = [getattr(target, field) for target in targets]
        assert low <= min(values) < low + 0.01
        assert high - 0.01 < max(values) <= high
    assert all(target.rotation % 15 == 0 for target in targets) == in_steps


def test_a_seed_keeps_its_targets():
    def poses(difficulty):
        return [(t.x, t.y, t.radius, t.rotation) for t in FORM.stimuli(2024, difficulty).rounds]

    assert poses("easy") == [
        (0.491, 0.5685, 0.2165, 0),
        (0.6162, 0.473, 0.266, 90),
        (0.4235, 0.5938, 0.2398, 135),
        (0.5683, 0.639, 0.2171, 240),
        (0.5058, 0.5694, 0.3, 60),
    ]
    assert poses("hard") == [
        (0.485, 0.6141, 0.1504, 0),
        (0.6936, 0.455, 0.1917, 95.47),
        (0.3726, 0.6563, 0.1698, 149.71),
        (0.6139, 0.7316, 0.151, 253.46),
        (0.5097, 0.6157, 0.22, 74.29),
    ]
