"""Measure a recording from its bytes alone, then hold it against the key."""

import io
import wave

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from scoring.records import Record
from scoring.split_tone.key import Key
from scoring.split_tone.protocol import (
    DURATION_MS,
    FADE_MS,
    LETTERS,
    MIDDLE_CENTS,
    NOTE_MS,
    NOTE_STARTS_MS,
    NOTES,
    NOTES_PER_MELODY,
    SAMPLE_BYTES,
    SAMPLE_RATE_HZ,
    TOLERANCE_CENTS,
    TRIALS,
    WHOLE_TONE_CENTS,
    samples_in,
)
from scoring.split_tone.recording import FULL_SCALE

# Two frames fit between a note's fades. Their lag leaves the phase unambiguous within 6.25 Hz,
# and the spectrum's strongest bin is within 1.25 Hz.
FRAME_MS = 400
LAG_MS = 80
# Side lobes so low that the harmonics don't pull on the fundamental.
KAISER_BETA = 12

NOTE_NAMES = ("low note", "middle note", "high note")
HALF_NAMES = ("lower half", "upper half")

Floats = NDArray[np.float64]


class CalibrationError(ValueError):
    """A recording that must not be published. The message names the cause."""


class Calibration(Record):
    """How far the notes in the file lie from those in the key."""

    notes: int = Field(description="How many notes were measured.")
    mean_error_cents: float = Field(description="The mean of the notes' absolute errors.")
    worst_error_cents: float = Field(description="The largest of them.")


def calibrate(wav: bytes, key: Key) -> Calibration:
    """Raises `CalibrationError` unless every note and every half is right to 0.01 cent."""
    measured_hz = measure_notes_hz(wav)
    errors_cents = 1200 * np.log2(measured_hz / np.reshape(key.notes_hz, measured_hz.shape))
    _require_tolerance(errors_cents, NOTE_NAMES, "the key")

    # Against the published ratios, since a key with wrong frequencies would pass the first check.
    lower_cents = np.array(
        [[MIDDLE_CENTS[t.block][melody.split] for melody in t.melodies] for t in key.trials]
    )
    halves_cents = np.stack([lower_cents, WHOLE_TONE_CENTS - lower_cents], axis=-1)
    _require_tolerance(_halves_cents(measured_hz) - halves_cents, HALF_NAMES, "its ratio")

    return Calibration(
        notes=NOTES,
        mean_error_cents=float(np.abs(errors_cents).mean()),
        worst_error_cents=float(np.abs(errors_cents).max()),
    )


def answers_from_sound(wav: bytes) -> str:
    """The 13 letters as an instrument finds them: the melody whose halves differ least."""
    halves_cents = _halves_cents(measure_notes_hz(wav))
    unevenness_cents = np.abs(halves_cents[..., 0] - halves_cents[..., 1])
    return "".join(LETTERS[place] for place in unevenness_cents.argmin(axis=1))


def measure_notes_hz(wav: bytes) -> Floats:
    """Each note's fundamental, by trial, melody and note. Uses the timing table and no key."""
    samples = _read_samples(wav)
    if samples.max() >= FULL_SCALE or samples.min() <= -FULL_SCALE:
        raise CalibrationError("the recording clips")
    window = np.kaiser(samples_in(FRAME_MS), KAISER_BETA)
    measured_hz = np.empty((TRIALS, len(LETTERS), NOTES_PER_MELODY))
    gaps = samples.copy()
    for place, start_ms in zip(np.ndindex(measured_hz.shape), NOTE_STARTS_MS, strict=True):
        note = slice(samples_in(start_ms), samples_in(start_ms + NOTE_MS))
        if not samples[note].any():
            raise CalibrationError(f"{_name(place, NOTE_NAMES)} is silent")
        measured_hz[place] = _frequency_hz(samples[note], window)
        gaps[note] = 0
    if gaps.any():
        at_s = np.flatnonzero(gaps)[0] / SAMPLE_RATE_HZ
        raise CalibrationError(f"there is sound at {at_s:.3f} s, where the timing table has a gap")
    return measured_hz


def _frequency_hz(note: NDArray[np.int16], window: Floats) -> float:
    """Find the strongest bin, then refine it by how far its phase turns between two frames.

    An exponential decay only scales the later frame, so it doesn't bias the phase.
    """
    early, late = (
        np.fft.rfft(note[start : start + len(window)] * window)
        for start in (samples_in(FADE_MS), samples_in(FADE_MS + LAG_MS))
    )
    peak = 1 + int(np.abs(early[1:]).argmax())
    bin_hz = peak * SAMPLE_RATE_HZ / len(window)
    lag_s = LAG_MS / 1000
    extra_turn = late[peak] * early[peak].conjugate() * np.exp(-2j * np.pi * bin_hz * lag_s)
    return float(bin_hz + np.angle(extra_turn) / (2 * np.pi * lag_s))


def _read_samples(wav: bytes) -> NDArray[np.int16]:
    try:
        with wave.open(io.BytesIO(wav)) as file:
            form = (file.getnchannels(), 8 * file.getsampwidth(), file.getframerate())
            frames = file.readframes(file.getnframes())
    except (wave.Error, EOFError, RuntimeError) as error:
        cause = str(error) or "its header is cut short"
        raise CalibrationError(f"the recording is not a WAV file: {cause}") from error
    right_form = (1, 8 * SAMPLE_BYTES, SAMPLE_RATE_HZ)
    if form != right_form:
        describe = "{}-channel, {}-bit, {} Hz".format
        raise CalibrationError(f"the recording is {describe(*form)}, need {describe(*right_form)}")
    count, needed = len(frames) // SAMPLE_BYTES, samples_in(DURATION_MS)
    if count != needed:
        raise CalibrationError(f"the recording has {count} samples, need {needed}")
    return np.frombuffer(frames, dtype=np.int16, count=count)


def _halves_cents(notes_hz: Floats) -> Floats:
    return np.diff(1200 * np.log2(notes_hz))


def _require_tolerance(errors_cents: Floats, parts: tuple[str, ...], standard: str) -> None:
    worst = np.unravel_index(np.abs(errors_cents).argmax(), errors_cents.shape)
    # Written so that NaN fails too.
    if not abs(errors_cents[worst]) <= TOLERANCE_CENTS:
        raise CalibrationError(
            f"{_name(tuple(map(int, worst)), parts)} is {errors_cents[worst]:+.3f} cents from "
            f"{standard}; the limit is {TOLERANCE_CENTS} cent"
        )


def _name(place: tuple[int, ...], parts: tuple[str, ...]) -> str:
    trial, melody, part = place
    return f"the {parts[part]} of melody {LETTERS[melody]} in trial {trial + 1}"
