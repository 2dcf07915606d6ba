import json
from itertools import cycle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import ValidationError

from scoring import tone_deaf
from scoring.draws import Draws
from scoring.tone_deaf.simulated import play
from scoring.tone_deaf.staircase import Staircase
from tests.scoring.tone_deaf.logs import STIMULI, honest_log, paced, rows, scored


def test_a_log_that_lies_scores_as_an_honest_one():
    lying = honest_log() | {"threshold_cents": 1, "result": {"pitch": {"threshold_cents": 1}}}
    for played in lying["pitch"]:
        played |= {"right": True, "correct": True, "direction": played["answer"]}
    assert scored(lying) == scored(honest_log())


def test_shifting_every_tap_by_300_ms_leaves_the_result_as_it_is():
    log = play(STIMULI, Draws(1)).model_dump()
    before = scored(log).rhythm
    for turn in log["rhythm"]:
        turn["taps_ms"] = [tap_ms + 300 for tap_ms in turn["taps_ms"]]
    after = scored(log).rhythm
    assert before.mean_error_percent > 0
    assert after.model_dump(exclude={"patterns"}) == pytest.approx(
        before.model_dump(exclude={"patterns"})
    )


@pytest.mark.parametrize("record", [STIMULI, play(STIMULI, Draws(1)), scored(honest_log())])
def test_records_come_back_whole_from_stored_json(record):
    assert type(record).model_validate(json.loads(record.model_dump_json())) == record


@pytest.mark.parametrize("record", [tone_deaf.Stimuli, tone_deaf.Log, tone_deaf.Result])
def test_the_schema_describes_every_field(record):
    schema = record.model_json_schema()
    for part in (schema, *schema["$defs"].values()):
        assert [
            name for name, field in part["properties"].items() if "description" not in field
        ] == []


@pytest.mark.parametrize("taps_ms", [[-1e308, 1e308], [10**400], [True], ["1"], [0] * 2001])
def test_taps_that_no_clock_could_give_are_malformed(taps_ms):
    log = honest_log()
    log["rhythm"][0]["taps_ms"] = taps_ms
    with pytest.raises(ValidationError, match=r"rhythm\.0\.taps_ms"):
        scored(log)


@given(
    rights=st.lists(st.booleans(), min_size=1, max_size=60),
    taps_ms=st.lists(st.floats(-1e15, 1e15), max_size=9).map(sorted),
)
@example(rights=[True], taps_ms=[0, 0, 5e-324, 1e-320])
@example(rights=[False], taps_ms=[-1e15, 0, 1e-320, 1e15])
def test_any_accepted_log_gives_finite_figures(rights, taps_ms):
    staircase, answers = Staircase(), cycle(rights)
    while not staircase.finished:
        staircase.record(next(answers))
    log = honest_log(["R" if trial.right else "W" for trial in staircase.trials])
    for turn in log["rhythm"]:
        turn["taps_ms"] = taps_ms
    text = json.dumps([scored(log).model_dump(), paced(log).model_dump(), rows(log)])
    assert "NaN" not in text
    assert "Infinity" not in text


def test_the_least_time_counts_only_sound_that_cannot_be_cut_short():
    rhythms = STIMULI.rhythm.model_copy(update={"patterns": [[2, 1, 1]] * 5})
    stimuli = STIMULI.model_copy(update={"rhythm": rhythms})
    pace = tone_deaf.pace(stimuli, tone_deaf.Log.model_validate(honest_log()))
    assert pace.least_s == 36  # 28 pairs at 0.75 s, and 5 times 1 s + a rest of 1 s + 1 s


def test_hand_timings_hold_the_response_times_that_were_logged():
    log = honest_log()
    log["pitch"][0]["response_ms"], log["pitch"][5]["response_ms"] = 640, 0
    assert paced(log).hand_timings_ms[0] == [640, 0]


def test_hand_timings_hold_the_misses_at_the_players_own_tempo():
    log = honest_log()
    for turn in log["rhythm"]:
        turn["taps_ms"] = [1.5 * tap_ms for tap_ms in turn["taps_ms"]]
    log["rhythm"][0]["taps_ms"][1] += 30
    log["rhythm"][4]["taps_ms"].pop()
    assert paced(log).hand_timings_ms[1] == pytest.approx([30, -30] + [0] * 16)
