import pytest

from scoring.tone_deaf.rhythm import pattern_result
from tests.scoring.tone_deaf.logs import honest_log, scored

WORKED = [
    ([2, 1, 1], [300, 1050, 1425, 1800], 0, True, 1.5),
    ([2, 1, 1], [0, 400, 700, 1000], 20, True, 1),
    ([1, 1, 2, 4], [0, 900, 1100, 1500, 2000], 35, False, 1),
    ([2, 1, 1], [0, 500, 750], None, False, None),
    ([2, 1, 1], [5, 5, 5, 5], None, False, None),
]


@pytest.mark.parametrize("shift_ms", [0, 300, -300, 0.1, 1.75e12])
@pytest.mark.parametrize(("pattern", "taps_ms", "error_percent", "matched", "tempo_ratio"), WORKED)
def test_worked_patterns_hold_however_the_taps_are_shifted(
    pattern, taps_ms, error_percent, matched, tempo_ratio, shift_ms
):
    result = pattern_result(pattern, [tap_ms + shift_ms for tap_ms in taps_ms], 250)
    assert result.model_dump() == pytest.approx(
        {"error_percent": error_percent, "matched": matched, "tempo_ratio": tempo_ratio}
    )


def test_an_error_just_over_twenty_percent_is_no_match():
    assert not pattern_result([2, 1, 1], [0, 399.9, 700, 1000], 250).matched


def test_an_extra_tap_gives_no_error():
    assert pattern_result([2, 1, 1], [0, 500, 750, 1000, 1250], 250).error_percent is None


def test_means_are_over_the_patterns_that_have_an_error():
    log = honest_log()
    log["rhythm"][0]["taps_ms"] = []
    slow, stumbled = log["rhythm"][1:3]
    slow["taps_ms"] = [2 * tap_ms for tap_ms in slow["taps_ms"]]
    stumbled["taps_ms"] = [0] * 5 + stumbled["taps_ms"][-1:]  # every interval is 50% off or more
    result = scored(log).rhythm
    assert (result.matched, result.mean_error_percent, result.tempo_ratio) == (3, 12.5, 1.25)


def test_no_taps_at_all_give_no_means():
    log = honest_log()
    for turn in log["rhythm"]:
        turn["taps_ms"] = []
    result = scored(log).rhythm
    assert (result.matched, result.mean_error_percent, result.tempo_ratio) == (0, None, None)
