"""What holds for all four recall games."""

import json
import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from pytest import approx  # noqa: PT013

from scoring import color, pitch, shape, timing
from scoring.draws import Draws
from scoring.recall import LeanInterval, sample_sd
from scoring.records import Rejection

FORMS = {"color": color.FORM, "pitch": pitch.FORM, "timing": timing.FORM, "shape": shape.FORM}
every_game = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
every_difficulty = pytest.mark.parametrize("difficulty", ["easy", "hard"])
seeds = st.integers(0, 2**128)


def perfect_log(form, stimuli, **changes_to_third):
    rounds = stimuli.model_dump()["rounds"]
    rounds[2].update(changes_to_third)
    return form.log_model.model_validate({"rounds": rounds})


def simulated_run(form, seed=1, difficulty="easy"):
    stimuli = form.stimuli(seed, difficulty)
    log = form.simulate(stimuli, Draws(seed + 1_000_000), difficulty)
    return stimuli, log, form.score(stimuli, log, difficulty)


@every_game
@every_difficulty
@given(seed=seeds)
def test_perfect_guesses_score_ten_each_with_no_lean(form, difficulty, seed):
    stimuli = form.stimuli(seed, difficulty)
    result = form.score(stimuli, perfect_log(form, stimuli), difficulty)
    assert [played.score for played in result.rounds] == [10] * 5
    assert (result.score, result.summary.lean) == (50, None)


@every_game
@every_difficulty
@given(seed=seeds, data=st.data())
def test_any_guesses_in_range_give_finite_figures_and_scores_of_0_to_10(
    form, difficulty, seed, data
):
    fields = {name: st.floats(*ends) for name, ends in form.guess_ranges(difficulty).items()}
    guess = st.fixed_dictionaries({**fields, "rotation": st.floats(-1e308, 1e308)})
    log = form.log_model.model_validate({"rounds": [data.draw(guess) for _ in range(5)]})
    result = form.score(form.stimuli(seed, difficulty), log, difficulty)
    assert all(0 <= played.score <= 10 for played in result.rounds)
    stored = json.loads(json.dumps(result.model_dump(), allow_nan=False))
    assert form.result_model.model_validate(stored) == result


@every_game
def test_the_total_is_the_sum_of_scores_rounded_to_two_decimals(form):
    for seed in range(20):
        *_, result = simulated_run(form, seed)
        hundredths = [round(played.score * 100) for played in result.rounds]
        assert [played.score for played in result.rounds] == [n / 100 for n in hundredths]
        assert result.score == sum(hundredths) / 100


@every_game
@every_difficulty
def test_a_round_scored_alone_is_the_round_in_the_result(form, difficulty):
    stimuli, log, result = simulated_run(form, difficulty=difficulty)
    for target, guess, played in zip(stimuli.rounds, log.rounds, result.rounds, strict=True):
        assert form.score_round(target, guess, difficulty) == played


@every_game
@pytest.mark.parametrize("count", [0, 4, 6])
def test_a_log_of_other_than_five_rounds_is_rejected(form, count):
    stimuli, log, _ = simulated_run(form)
    with pytest.raises(Rejection, match=f"has {count}") as caught:
        form.score(stimuli, form.log_model(rounds=log.rounds[:1] * count), "easy")
    assert (caught.value.code, caught.value.pointer) == ("wrong_round_count", "/rounds")


@pytest.mark.parametrize(
    ("game", "difficulty", "field", "low", "high"),
    [
        ("color", "easy", "h", 0, 360),
        ("color", "easy", "s", 0, 100),
        ("color", "hard", "b", 0, 100),
        ("pitch", "easy", "hz", 80, 1200),
        ("pitch", "hard", "hz", 60, 1400),
        ("timing", "easy", "ms", 1, 30_000),
        ("shape", "easy", "x", 0, 1),
        ("shape", "hard", "y", 0, 1),
        ("shape", "easy", "radius", 0.02, 0.5),
    ],
)
def test_a_guess_may_reach_the_ends_of_its_range_and_no_further(game, difficulty, field, low, high):
    form = FORMS[game]
    stimuli = form.stimuli(1, difficulty)
    for value in (low, high):
        assert form.score(stimuli, perfect_log(form, stimuli, **{field: value}), difficulty).score
    for value in (math.nextafter(low, -1), math.nextafter(high, math.inf), -1e308, 10**30):
        with pytest.raises(Rejection, match=f"{field} must be from {low} to {high}") as caught:
            form.score(stimuli, perfect_log(form, stimuli, **{field: value}), difficulty)
        assert caught.value.code == "guess_out_of_range"
        assert caught.value.pointer == f"/rounds/2/{field}"


def test_a_single_guess_out_of_range_is_rejected_at_its_own_place():
    with pytest.raises(Rejection) as caught:
        pitch.FORM.score_round(pitch.PitchTarget(hz=440), pitch.PitchGuess(hz=0), "easy")
    assert (caught.value.code, caught.value.pointer) == ("guess_out_of_range", "/guess/hz")


@pytest.mark.parametrize("field", ["rotation", "response_ms", "shown_ms", "times_shown"])
@pytest.mark.parametrize(
    "value", [math.nan, math.inf, 10**400, True, "1"], ids=lambda v: str(v)[:4]
)
def test_what_is_not_a_finite_number_is_malformed(field, value):
    with pytest.raises(ValidationError, match=f"rounds.2.{field}"):
        perfect_log(shape.FORM, shape.FORM.stimuli(1, "easy"), **{field: value})


def test_an_unknown_difficulty_is_named():
    with pytest.raises(ValueError, match="'medium'"):
        color.FORM.stimuli(1, "medium")


def test_the_interval_is_students_at_90_percent():
    # Mean 3, standard error √0.5, and t = 2.132 from a table.
    interval = LeanInterval.of([1, 2, 3, 4, 5])
    assert (interval.low, interval.high) == approx((1.4925, 4.5075), abs=0.001)


@pytest.mark.parametrize(
    ("errors", "lean"),
    [
        ([-0.4, 0.6, 1.6, 2.6, 3.6], "up"),
        ([-0.6, 0.4, 1.4, 2.4, 3.4], None),
        ([0.4, -0.6, -1.6, -2.6, -3.6], "down"),
        ([1, 1, 1, 1, 500], None),
        ([0, 0, 0, 0, 0], None),
    ],
)
def test_a_lean_is_named_only_where_the_interval_leaves_out_zero(errors, lean):
    assert LeanInterval.of(errors).lean("down", "up") == lean


@given(st.lists(st.floats(-5000, 5000), min_size=5, max_size=5))
def test_sample_sd_agrees_with_the_standard_library(values):
    assert sample_sd(values) == approx(statistics.stdev(values), abs=1e-9)


@every_game
def test_about_one_in_ten_unbiased_simulated_players_is_given_a_lean(form):
    leans = [simulated_run(form, seed)[2].summary.lean for seed in range(400)]
    assert 0.05 < 1 - leans.count(None) / 400 < 0.16


@pytest.mark.parametrize(
    ("game", "easy_s", "hard_s"), [("color", 25, 15), ("pitch", 15, 10), ("shape", 25, 10)]
)
def test_the_least_time_is_just_under_that_of_showing_five_targets(game, easy_s, hard_s):
    for difficulty, showing_s in (("easy", easy_s), ("hard", hard_s)):
        stimuli, log, _ = simulated_run(FORMS[game], difficulty=difficulty)
        assert showing_s - 0.5 < FORMS[game].pace(stimuli, log, difficulty).least_s < showing_s


def test_pace_reports_only_the_response_times_that_were_logged():
    stimuli = color.FORM.stimuli(1, "easy")
    silent, timed = (perfect_log(color.FORM, stimuli, response_ms=ms) for ms in (None, 900))
    assert color.FORM.pace(stimuli, silent, "easy").hand_timings_ms == []
    assert color.FORM.pace(stimuli, timed, "easy").hand_timings_ms == [[900]]


@every_game
def test_trials_are_five_flat_rows_with_the_described_columns(form):
    rows = form.trials(*simulated_run(form))
    assert [row["trial"] for row in rows] == [1, 2, 3, 4, 5]
    assert all(list(row) == list(form.trial_columns) for row in rows)
    assert all(isinstance(cell, str | int | float) for row in rows for cell in row.values())


def test_a_trial_holds_its_target_guess_and_errors():
    stimuli = timing.TimingStimuli(rounds=[timing.TimingTarget(ms=2000)] * 5)
    log = perfect_log(timing.FORM, stimuli, ms=2100, shown_ms=2004)
    assert timing.FORM.trials(stimuli, log, timing.FORM.score(stimuli, log, "easy"))[2] == {
        "trial": 3,
        "target_ms": 2000,
        "guess_ms": 2100,
        "response_ms": None,
        "shown_ms": 2004,
        "times_shown": None,
        "round_score": 9.44,
        "error_ms": 100,
        "relative_error": 0.05,
        "signed_error": 0.05,
    }


@pytest.mark.parametrize("game", FORMS)
def test_schemas_carry_their_games_name_and_describe_every_field(game):
    form = FORMS[game]
    for model in (form.stimuli_model, form.log_model, form.result_model):
        schema = model.model_json_schema()
        for record in (schema, *schema["$defs"].values()):
            assert record["title"].startswith((game.title(), "LeanInterval"))
            assert all(field.get("description") for field in record["properties"].values())
