import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from scoring.timing import FORM, TimingGuess, TimingLog, TimingStimuli, TimingTarget, round_score

STIMULI = TimingStimuli(rounds=[TimingTarget(ms=ms) for ms in (1000, 2000, 1000, 2000, 3000)])


def held(*guesses_ms):
    return TimingLog(rounds=[TimingGuess(ms=ms) for ms in guesses_ms])


def targets_ms(seed, difficulty):
    return [target.ms for target in FORM.stimuli(seed, difficulty).rounds]


@pytest.mark.parametrize(
    ("target_ms", "guess_ms", "error_ms", "signed_error", "score"),
    [
        (2000, 2100, 100, 0.05, 9.438307),
        (2000, 4000, 2000, 1, 0.768561),
        (2000, 1000, -1000, -0.5, 0.768561),
        (3400, 2900, -500, -0.147059, 6.125426),
    ],
)
def test_worked_cases(target_ms, guess_ms, error_ms, signed_error, score):
    played = FORM.score_round(TimingTarget(ms=target_ms), TimingGuess(ms=guess_ms), "easy")
    errors = played.error_ms, played.signed_error, played.relative_error
    assert errors == approx((error_ms, signed_error, abs(signed_error)), abs=1e-6)
    assert round_score(target_ms, guess_ms) == approx(score, abs=1e-6)
    assert played.score == round(score, 2)


@given(st.floats(1, 10))
def test_too_long_and_too_short_by_one_ratio_score_the_same(ratio):
    assert round_score(2000, 2000 * ratio) == approx(round_score(2000, 2000 / ratio))


def test_the_summary_of_ratios_from_0_9_to_1_3():
    summary = FORM.score(STIMULI, held(900, 2000, 1100, 2400, 3900), "easy").summary
    assert (summary.mean_abs_error_ms, summary.mean_relative_error) == approx((300, 0.14))
    assert (summary.bias, summary.weber_fraction) == approx((0.1, 0.025**0.5 / 1.1))
    assert summary.lean is None


def test_letting_go_too_soon_is_early_and_holding_on_is_late():
    assert FORM.score(STIMULI, held(900, 1700, 950, 1800, 2600), "easy").summary.lean == "early"
    assert FORM.score(STIMULI, held(1100, 2300, 1050, 2200, 3400), "easy").summary.lean == "late"


def test_pace_counts_both_watching_and_holding_and_lists_the_misses():
    pace = FORM.pace(STIMULI, held(900, 2000, 1100, 2400, 3600), "easy")
    assert 18.5 < pace.least_s < 9 + 10
    assert pace.hand_timings_ms == [[-100, 0, 100, 400, 600]]


def test_easy_targets_span_1000_to_3500_ms():
    drawn_ms = [ms for seed in range(300) for ms in targets_ms(seed, "easy")]
    assert 1000 <= min(drawn_ms) < 1020
    assert 3480 < max(drawn_ms) <= 3500


@given(st.integers(0, 2**128))
def test_hard_has_one_target_from_each_fifth_with_the_two_longest_apart(seed):
    fifths = [(ms - 500) // 1100 for ms in targets_ms(seed, "hard")]
    assert sorted(fifths) == [0, 1, 2, 3, 4]
    assert abs(fifths.index(3) - fifths.index(4)) > 1


def test_a_seed_keeps_its_targets():
    assert targets_ms(2024, "easy") == [2175, 2821, 1759, 3219, 2025]
    assert targets_ms(2024, "hard") == [4776, 2401, 1017, 5351, 3034]
