from itertools import combinations

import pytest

from scoring.records import Rejection
from tests.scoring.tone_deaf.logs import OPPOSITE, STIMULI, TYPICAL, honest_log, scored


def put(pointer, value):
    def fault(log):
        *path, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
        for key in path:
            log = log[key]
        log[last] = value

    return fault


def drop_last(part):
    return lambda log: log[part].pop()


def repeat_last(part):
    return lambda log: log[part].append(log[part][-1])


def rejection(log, *faults):
    for fault in faults:
        fault(log)
    with pytest.raises(Rejection) as caught:
        scored(log)
    return caught.value


@pytest.mark.parametrize(
    ("pointer", "value", "code", "cause"),
    [
        ("/pitch/3/first_hz", 329.99, "tone_out_of_range", "trial 4 is 329.99 Hz"),
        ("/pitch/3/first_hz", 660.01, "tone_out_of_range", "outside 330–660 Hz"),
        ("/pitch/3/first_hz", -1e308, "tone_out_of_range", "outside 330–660 Hz"),
        ("/pitch/3/first_hz", 330, "stimulus_mismatch", "the ticket's"),
        ("/pitch/3/first_hz", STIMULI.pitch[3].first_hz + 0.011, "stimulus_mismatch", "trial 4"),
        ("/notes/2/midi", STIMULI.notes[1], "stimulus_mismatch", "Note 3"),
        ("/pitch/2/step_cents", 50.011, "staircase_mismatch", "lead to 50.000 cents"),
        ("/pitch/2/step_cents", -1e308, "staircase_mismatch", "trial 3"),
        ("/pitch", [], "staircase_unfinished", "0 of 60 trials"),
        ("/rhythm/1/pattern", 2, "patterns_out_of_order", "must be pattern 1"),
        ("/rhythm/0/pattern", -1, "patterns_out_of_order", "must be pattern 0"),
        ("/rhythm", [], "patterns_out_of_order", "it has 0"),
        ("/rhythm/4/taps_ms/2", 1, "taps_go_backwards", "Tap 3 of pattern 4"),
        ("/notes/5/midi", 47, "note_out_of_range", "outside MIDI 48–83"),
        ("/notes/5/midi", 84, "note_out_of_range", "outside MIDI 48–83"),
        ("/notes/5/answer", -1, "note_out_of_range", "answer to note 6"),
        ("/notes/5/answer", 12, "note_out_of_range", "answer to note 6"),
    ],
)
def test_a_wrong_value_is_refused_with_its_code_place_and_cause(pointer, value, code, cause):
    refused = rejection(honest_log(), put(pointer, value))
    assert (refused.code, refused.pointer) == (code, pointer)
    assert cause in refused.detail


@pytest.mark.parametrize(
    ("marks", "fault", "code", "pointer"),
    [
        (TYPICAL, drop_last("pitch"), "staircase_unfinished", "/pitch"),
        ("R" * 60, drop_last("pitch"), "staircase_unfinished", "/pitch"),
        ("R" * 60, repeat_last("pitch"), "staircase_mismatch", "/pitch/60"),
        (TYPICAL, drop_last("rhythm"), "patterns_out_of_order", "/rhythm"),
        (TYPICAL, repeat_last("rhythm"), "patterns_out_of_order", "/rhythm"),
        (TYPICAL, drop_last("notes"), "wrong_round_count", "/notes"),
        (TYPICAL, repeat_last("notes"), "wrong_round_count", "/notes"),
    ],
)
def test_one_entry_too_few_or_too_many_is_refused(marks, fault, code, pointer):
    refused = rejection(honest_log(marks), fault)
    assert (refused.code, refused.pointer) == (code, pointer)


def test_a_trial_after_the_tenth_reversal_is_refused():
    log = honest_log()
    log["pitch"].append(
        {"first_hz": STIMULI.pitch[28].first_hz, "step_cents": 12.5, "answer": "higher"}
    )
    refused = rejection(log)
    assert (refused.code, refused.pointer) == ("staircase_mismatch", "/pitch/28")


@pytest.mark.parametrize(
    ("pointer", "code"),
    [
        ("/rhythm/0/pattern", "patterns_out_of_order"),
        ("/notes/0/midi", "note_out_of_range"),
        ("/notes/0/answer", "note_out_of_range"),
    ],
)
def test_a_number_too_long_to_print_is_refused_by_its_code(pointer, code):
    assert rejection(honest_log(), put(pointer, 10**5000)).code == code


# In order of precedence. Where it can be, an earlier cause is put later in the log.
FAULTS = {
    "tone_out_of_range": put("/pitch/20/first_hz", 1000),
    "stimulus_mismatch": put("/notes/9/midi", STIMULI.notes[8]),
    "staircase_mismatch": put("/pitch/1/step_cents", 99),
    "staircase_unfinished": drop_last("pitch"),
    "patterns_out_of_order": put("/rhythm/4/pattern", 0),
    "taps_go_backwards": put("/rhythm/0/taps_ms/1", -1),
    "wrong_round_count": drop_last("notes"),
    "note_out_of_range": put("/notes/0/midi", 0),
}


@pytest.mark.parametrize(("first", "second"), list(combinations(FAULTS, 2)))
def test_of_two_causes_the_first_is_given(first, second):
    assert rejection(honest_log(), FAULTS[first], FAULTS[second]).code == first


def test_values_at_the_edge_of_the_tolerance_score_as_the_exact_ones():
    log = honest_log()
    for played in log["pitch"]:
        played["first_hz"] += 0.01
        played["step_cents"] -= 0.01
    assert scored(log) == scored(honest_log())


def test_steps_that_follow_a_false_claim_of_a_hit_are_refused():
    log = honest_log()
    log["pitch"][0] |= {"answer": OPPOSITE[log["pitch"][0]["answer"]], "right": True}
    assert rejection(log).pointer == "/pitch/1/step_cents"
