import math
import random
from itertools import pairwise
from statistics import fmean

import pytest

from scoring import tone_deaf

DRAWN = [tone_deaf.stimuli(seed) for seed in (*range(200), 2**128 - 1)]
PAIRS = [pair for stimuli in DRAWN for pair in stimuli.pitch]


def test_a_seed_keeps_its_stimuli():
    """Open tickets and stored runs hold only the seed: these values must never change."""
    stimuli = tone_deaf.stimuli(3)
    assert stimuli.pitch[-1].model_dump() == {"first_hz": 511.47, "direction": "higher"}
    assert stimuli.rhythm.patterns == [
        [3, 2, 3],
        [2, 3, 3, 1],
        [1, 3, 4, 2, 2],
        [3, 2, 2, 2, 2, 3],
        [2, 2, 4, 1, 3, 3, 2],
    ]
    assert stimuli.notes == [56, 76, 56, 54, 63, 73, 51, 59, 60, 78, 63, 78]


def test_a_first_tone_is_pythons_stable_stream_spread_over_an_octave():
    expected_hz = 330 * 2 ** random.Random(3).random()
    assert tone_deaf.stimuli(3).pitch[0].first_hz == pytest.approx(expected_hz, abs=0.005)


def test_there_are_sixty_pairs_within_the_octave():
    assert {len(stimuli.pitch) for stimuli in DRAWN} == {60}
    assert all(330 <= pair.first_hz <= 660 for pair in PAIRS)


def test_first_tones_are_log_uniform():
    below_middle = [pair.first_hz < 330 * math.sqrt(2) for pair in PAIRS]
    assert fmean(below_middle) == pytest.approx(0.5, abs=0.02)


def test_directions_have_even_odds_whatever_the_first_tone():
    for high in (False, True):
        ups = [pair.direction == "higher" for pair in PAIRS if (pair.first_hz > 467) == high]
        assert fmean(ups) == pytest.approx(0.5, abs=0.025)


def test_patterns_grow_from_three_to_seven_intervals():
    lengths = {tuple(map(len, stimuli.rhythm.patterns)) for stimuli in DRAWN}
    assert lengths == {(3, 4, 5, 6, 7)}


def test_patterns_mix_intervals_of_one_to_four_units():
    patterns = [pattern for stimuli in DRAWN for pattern in stimuli.rhythm.patterns]
    assert {units for pattern in patterns for units in pattern} == {1, 2, 3, 4}
    assert all(len(set(pattern)) > 1 for pattern in patterns)


def test_twelve_notes_come_from_three_octaves():
    assert {len(stimuli.notes) for stimuli in DRAWN} == {12}
    assert {midi for stimuli in DRAWN for midi in stimuli.notes} == set(range(48, 84))


def test_neighboring_notes_differ_in_name():
    assert all(a % 12 != b % 12 for stimuli in DRAWN for a, b in pairwise(stimuli.notes))
