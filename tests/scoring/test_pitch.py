import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from scoring.pitch import FORM, PitchGuess, PitchLog, PitchStimuli, PitchTarget, round_score


def summary(targets_hz, errors_cents):
    stimuli = PitchStimuli(rounds=[PitchTarget(hz=hz) for hz in targets_hz])
    pairs = zip(targets_hz, errors_cents, strict=True)
    log = PitchLog(rounds=[PitchGuess(hz=hz * 2 ** (cents / 1200)) for hz, cents in pairs])
    return FORM.score(stimuli, log, "easy").summary


@pytest.mark.parametrize(
    ("difficulty", "target_hz", "guess_hz", "cents", "erb_distance", "score"),
    [
        ("easy", 440, 446.4, 25.000204, 0.006217, 8.819503),
        ("easy", 440, 466.16, 99.98603, 0.025047, 2.765043),
        ("easy", 90, 85, -98.954592, 0.010319, 7.074758),
        ("easy", 440, 880, 1200, 0.33002, 0.000002),
        ("hard", 1300, 1280, -26.841376, 0.007613, 8.283272),
    ],
)
def test_worked_cases(difficulty, target_hz, guess_hz, cents, erb_distance, score):
    played = FORM.score_round(PitchTarget(hz=target_hz), PitchGuess(hz=guess_hz), difficulty)
    assert (played.cents, played.erb_distance) == approx((cents, erb_distance), abs=1e-6)
    assert round_score(played.erb_distance) == approx(score, abs=1e-6)
    assert played.score == round(score, 2)


def test_the_summary_splits_absolute_errors_by_thirds_of_the_log_range():
    # On easy the thirds meet at 197.3 and 486.6 Hz.
    figures = summary([80, 197, 198, 486, 1200], [10, -30, 40, -60, -5])
    assert (figures.mean_abs_cents, figures.mean_cents) == approx((29, -9))
    thirds = figures.low_abs_cents, figures.middle_abs_cents, figures.high_abs_cents
    assert thirds == approx((20, 50, 5))


def test_a_third_with_no_target_is_null():
    figures = summary([300] * 5, [10] * 5)
    assert (figures.low_abs_cents, figures.high_abs_cents) == (None, None)


@pytest.mark.parametrize(("sign", "lean"), [(1, "sharp"), (-1, "flat")])
def test_the_summary_leans_with_the_cents(sign, lean):
    assert summary([300] * 5, [sign * cents for cents in (10, 20, 30, 40, 50)]).lean == lean


@pytest.mark.parametrize(("difficulty", "low", "high"), [("easy", 80, 1200), ("hard", 60, 1400)])
@given(seed=st.integers(0, 2**128))
def test_one_target_comes_from_each_fifth_of_the_log_range(difficulty, low, high, seed):
    tones_hz = sorted(target.hz for target in FORM.stimuli(seed, difficulty).rounds)
    fifths = [5 * math.log(hz / low, high / low) for hz in tones_hz]
    assert fifths == approx([0.5, 1.5, 2.5, 3.5, 4.5], abs=0.5001)


def test_the_lowest_tone_may_come_in_any_round():
    runs = [[target.hz for target in FORM.stimuli(seed, "easy").rounds] for seed in range(50)]
    assert {tones_hz.index(min(tones_hz)) for tones_hz in runs} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    ("difficulty", "pinned_hz"),
    [
        ("easy", [656.83, 203.99, 103.2, 871.81, 278.6]),
        ("hard", [694.54, 178.24, 80.68, 965.45, 256.12]),
    ],
)
def test_a_seed_keeps_its_targets(difficulty, pinned_hz):
    assert [target.hz for target in FORM.stimuli(2024, difficulty).rounds] == pinned_hz
