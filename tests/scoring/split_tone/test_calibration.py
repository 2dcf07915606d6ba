import json
import struct

import pytest

from scoring.split_tone import (
    CalibrationError,
    answers_from_sound,
    calibrate,
    draw_key,
    key_file,
    read_key_file,
    render_wav,
)


def detuned(key, cents):
    """With the middle note of melody B in trial 7 moved."""
    content = json.loads(key_file(key))
    content["trials"][6]["melodies"][1]["notes_hz"][1] *= 2 ** (cents / 1200)
    return read_key_file(json.dumps(content).encode())


def overwritten(wav, offset, content):
    return wav[:offset] + content + wav[offset + len(content) :]


def test_both_timbres_calibrate_well_within_a_hundredth_of_a_cent(wav, key):
    calibration = calibrate(wav, key)
    assert calibration.notes == 117
    assert 0 < calibration.mean_error_cents < calibration.worst_error_cents < 0.001


@pytest.mark.parametrize(("cents", "shown"), [(0.1, r"\+0.100"), (-0.011, "-0.011")])
def test_a_detuned_note_stops_publication(key, timbre, cents, shown):
    cause = f"middle note of melody B in trial 7 is {shown} cents from the key"
    with pytest.raises(CalibrationError, match=cause):
        calibrate(render_wav(detuned(key, cents), timbre), key)


def test_an_error_within_the_limit_is_reported_at_its_size(key, timbre):
    calibration = calibrate(render_wav(detuned(key, 0.008), timbre), key)
    assert calibration.worst_error_cents == pytest.approx(0.008, abs=0.0002)


def test_a_key_with_a_wrong_ratio_fails_though_the_sound_follows_it(key):
    wrong = detuned(key, 0.1)
    with pytest.raises(CalibrationError, match=r"half of melody B in trial 7 .* from its ratio"):
        calibrate(render_wav(wrong, "sine"), wrong)


def test_another_keys_recording_is_refused(wav):
    with pytest.raises(CalibrationError, match="from the key"):
        calibrate(wav, draw_key(b"another experiment"))


def test_the_answers_come_from_the_sound_alone(wav, key):
    assert answers_from_sound(wav) == key.letters


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda wav: b"", "not a WAV file: its header is cut short"),
        (lambda wav: b"<html>" + wav, "not a WAV file"),
        (lambda wav: wav[:-3], "2121598 samples, need 2121600"),
        (lambda wav: overwritten(wav, 24, struct.pack("<I", 44_100)), "44100 Hz, need .* 24000"),
        (lambda wav: overwritten(wav, 1000, struct.pack("<h", -32_768)), "clips"),
        (lambda wav: overwritten(wav, 44, bytes(24_000)), "low note of melody A .* 1 is silent"),
        (lambda wav: overwritten(wav, 44 + 6 * 48_000, b"\1"), "sound at 6.000 s"),
    ],
)
def test_a_spoiled_file_is_refused_with_its_cause(wav, key, spoil, cause):
    with pytest.raises(CalibrationError, match=cause):
        calibrate(spoil(wav), key)
