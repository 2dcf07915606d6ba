from statistics import fmean

import pytest

from scoring import tone_deaf
from scoring.draws import Draws
from scoring.tone_deaf import validity
from scoring.tone_deaf.simulated import Listener, play
from tests.scoring.tone_deaf.logs import STIMULI


@pytest.fixture(scope="module")
def pooled():
    return validity.accuracy(validity.POOLED, 1000, Draws(1))


def test_the_interval_holds_the_true_threshold_nine_times_in_ten(pooled):
    assert 85 <= pooled.coverage_percent <= 95


def test_one_run_is_good_to_about_a_factor_of_two_either_way(pooled):
    assert 3 < pooled.width_ratio < 5
    assert 0.8 < pooled.bias_ratio < 1.25
    assert 1.25 < pooled.error_ratio < 2


def test_most_coin_flippers_get_a_limit():
    share = validity.limit_share(validity.COIN_FLIPPERS, 500, Draws(1))
    assert share.limit_percent == pytest.approx(86, abs=5)


def test_few_listeners_with_a_semitone_threshold_get_a_limit():
    assert validity.limit_share(validity.SEMITONE_LISTENERS, 500, Draws(1)).limit_percent < 2


def test_figures_depend_on_the_seed_alone():
    assert validity.figures(5, seed=1) == validity.figures(5, seed=1) != validity.figures(5, seed=2)


def test_figures_need_a_run():
    with pytest.raises(ValueError, match="at least 1"):
        validity.figures(0, seed=1)


def test_a_simulated_listener_is_right_at_its_threshold_seven_times_in_ten():
    listener, draws = Listener(threshold_cents=30), Draws(1)
    hits = [listener.answer("lower", 30, draws) == "lower" for _ in range(5000)]
    assert fmean(hits) == pytest.approx(0.707, abs=0.02)


def test_a_flawless_simulated_listener_scores_perfectly():
    listener = Listener(threshold_cents=0.001, lapse=0, tap_jitter_ms=0, note_accuracy=1)
    result = tone_deaf.score(STIMULI, play(STIMULI, Draws(1), listener))
    assert result.pitch.limit == "floor"
    assert (result.rhythm.mean_error_percent, result.notes.score_percent) == (0, 100)


def test_a_hopeless_simulated_listener_still_makes_a_valid_log():
    listener = Listener(threshold_cents=float("inf"), tap_jitter_ms=2000, note_accuracy=0)
    result = tone_deaf.score(STIMULI, play(STIMULI, Draws(1), listener))
    assert (result.rhythm.matched, result.notes.exact) == (0, 0)
