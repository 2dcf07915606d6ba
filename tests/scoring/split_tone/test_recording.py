import io
import itertools
import math
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from scoring.split_tone import (
    WAV_BYTES,
    generator_settings,
    render_wav,
    timing_table,
    wav_chunks,
)

RATE_HZ = 24_000


@pytest.fixture(scope="module")
def samples(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), dtype=np.int16)


@pytest.fixture(scope="module")
def notes(samples):
    """Cut out by the public timing table, as a skeptic would."""
    starts_s = [
        melody_s + 0.6 * note
        for trial in timing_table()
        for melody_s in trial.melody_starts_s
        for note in range(3)
    ]
    return np.array([samples[round(s * RATE_HZ) :][: RATE_HZ // 2] for s in starts_s], dtype=float)


def rms(sound):
    return np.sqrt(np.mean(sound**2, axis=-1))


def test_the_file_is_88_4_s_of_16_bit_mono_at_24_khz(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert file.getparams()[:4] == (1, 2, 24_000, 2_121_600)
    assert len(wav) == WAV_BYTES == 44 + 2 * 2_121_600
    assert int.from_bytes(wav[4:8], "little") == len(wav) - 8


def test_notes_and_gaps_last_as_long_as_the_protocol_says(samples):
    sounding_s = np.flatnonzero(samples) / RATE_HZ
    breaks = np.flatnonzero(np.diff(sounding_s) > 0.01)
    onsets_s, ends_s = sounding_s[[0, *breaks + 1]], sounding_s[[*breaks, -1]]
    trial_gaps_s = [0.1, 0.1, 0.3, 0.1, 0.1, 0.3, 0.1, 0.1]
    gaps_s = [gap for after in [1.1, 1.1, 2.2] + [1.1] * 10 for gap in [*trial_gaps_s, after]]
    assert ends_s - onsets_s == approx([0.5] * 117, abs=0.001)
    assert onsets_s[1:] - ends_s[:-1] == approx(gaps_s[:-1], abs=0.001)
    melody_starts_s = [start_s for trial in timing_table() for start_s in trial.melody_starts_s]
    assert onsets_s[::3] == approx(melody_starts_s, abs=0.001)


def test_the_timing_table_counts_trials_through_both_blocks():
    table = [trial.model_dump() for trial in timing_table()]
    assert table[0] == {"block": "practice", "trial": 1, "melody_starts_s": [0, 2, 4]}
    assert table[3] == {"block": "test", "trial": 4, "melody_starts_s": [21.5, 23.5, 25.5]}
    assert table[12:] == [{"block": "test", "trial": 13, "melody_starts_s": [82.7, 84.7, 86.7]}]


def test_the_recording_is_loud_and_never_clips(notes):
    assert 0.5 * 32767 < np.abs(notes).max() <= 0.8 * 32767


def test_a_plain_fft_recovers_the_answers(notes, key):
    size = 2**17  # bins of 1.3 cents, refined by a parabola through the peak
    cents = []
    for note in notes:
        spectrum = np.abs(np.fft.rfft(note * np.hanning(len(note)), size))
        peak = spectrum.argmax()
        left, top, right = spectrum[peak - 1 : peak + 2]
        cents.append(1200 * math.log2(peak + (left - right) / (left - 2 * top + right) / 2))
    low, middle, high = np.reshape(cents, (13, 3, 3)).transpose(2, 0, 1)
    evenest = np.abs(low + high - 2 * middle).argmin(axis=1)
    assert "".join("ABC"[place] for place in evenest) == key.letters


def test_the_harmonics_are_those_of_the_timbre(notes, key, timbre):
    turns = np.outer([1, 2, 3, 4], key.notes_hz[0] * np.arange(12_000) / RATE_HZ)
    levels = np.abs(np.exp(2j * np.pi * turns) @ (notes[0] * np.hanning(12_000)))
    expected = {"pluck": [1, 0.40, 0.18, 0], "sine": [1, 0, 0, 0]}[timbre]
    assert levels / levels[0] == approx(expected, abs=0.001)


def test_a_note_falls_to_1_over_e_in_0_22_s(notes):
    early, late = (notes[:, start:][:, :4800] * np.hanning(4800) for start in (240, 240 + 5280))
    assert rms(late) / rms(early) == approx(1 / math.e, rel=0.001)


def test_notes_fade_in_and_out_without_a_click(notes):
    assert not notes[:, [0, -1]].any()
    assert np.abs(notes[:, :12]).max() < 0.03 * np.abs(notes).max()


def test_all_notes_are_equally_loud(notes):
    assert np.ptp(20 * np.log10(rms(notes))) < 0.02  # dB; ears need some tenths


def test_a_note_depends_on_nothing_but_its_frequency(key, timbre):
    first = key.trials[0]
    same_pitch = [m.model_copy(update={"notes_hz": [230.0, 243.0, 259.0]}) for m in first.melodies]
    trials = [first.model_copy(update={"melodies": same_pitch}), *key.trials[1:]]
    sound = render_wav(key.model_copy(update={"trials": trials}), timbre)[44:]
    a, b, c = (sound[start_s * 2 * RATE_HZ :][: 4 * RATE_HZ] for start_s in (0, 2, 4))
    assert a == b == c


@given(start=st.integers(0, WAV_BYTES + 10), length=st.integers(0, 60_000))
def test_a_range_is_a_slice_of_the_whole(key, timbre, wav, start, length):
    assert b"".join(wav_chunks(key, timbre, start, start + length)) == wav[start : start + length]


def test_ranges_cut_at_every_kind_of_edge_join_up_to_the_whole(key, timbre, wav):
    cuts = [0, 0, 1, 2, 43, 44, 45, 24_043, 24_044, 28_844, 28_845, WAV_BYTES - 1, WAV_BYTES + 9]
    parts = [b"".join(wav_chunks(key, timbre, *ends)) for ends in itertools.pairwise(cuts)]
    assert parts == [wav[start:stop] for start, stop in itertools.pairwise(cuts)]


def test_streaming_never_holds_more_than_a_note_and_its_gap(key):
    assert max(map(len, wav_chunks(key, "sine"))) <= (500 + 2200) * 48  # 48 bytes to a millisecond


@pytest.mark.parametrize(("start", "stop"), [(-1, 5), (9, 8)])
def test_a_bad_range_is_refused_before_streaming_begins(key, start, stop):
    with pytest.raises(ValueError, match="byte range"):
        wav_chunks(key, "pluck", start, stop)


def test_the_public_settings_give_the_ratios_and_the_length():
    settings = generator_settings("sine")
    cents = {"even": 101.955, "17/16": 104.955, "18/17": 98.955}
    assert settings.test_middle_cents == approx(cents, abs=0.0005)
    assert (settings.harmonics, settings.duration_s) == ([1], 88.4)
