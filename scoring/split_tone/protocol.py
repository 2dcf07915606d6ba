"""All that is public before the first answer: the intervals, the sound and the timing."""

import math
from typing import Literal

from pydantic import Field

from scoring.records import Record

Block = Literal["practice", "test"]
Timbre = Literal["pluck", "sine"]
Split = Literal["even", "17/16", "18/17", "sharp", "flat"]

LETTERS = "ABC"
PRACTICE_TRIALS = 3
TEST_TRIALS = 10
TRIALS = PRACTICE_TRIALS + TEST_TRIALS
NOTES_PER_MELODY = 3
NOTES = TRIALS * len(LETTERS) * NOTES_PER_MELODY

WHOLE_TONE_CENTS = 1200 * math.log2(9 / 8)
EVEN_CENTS = WHOLE_TONE_CENTS / 2
PRACTICE_SHIFT_CENTS = 25
# How far the middle note lies above the low one.
MIDDLE_CENTS: dict[Block, dict[Split, float]] = {
    "practice": {
        "even": EVEN_CENTS,
        "sharp": EVEN_CENTS + PRACTICE_SHIFT_CENTS,
        "flat": EVEN_CENTS - PRACTICE_SHIFT_CENTS,
    },
    "test": {
        "even": EVEN_CENTS,
        "17/16": 1200 * math.log2(17 / 16),
        "18/17": 1200 * math.log2(18 / 17),
    },
}

BASE_HZ = 220
# Each melody is raised on its own, or the even one would have the middle pitch of the three.
RAISE_CENTS = (30, 80)

HARMONICS: dict[Timbre, tuple[float, ...]] = {"pluck": (1, 0.40, 0.18), "sine": (1,)}
DECAY_S = 0.22
FADE_MS = 5
SAMPLE_RATE_HZ = 24_000
SAMPLE_BYTES = 2
TOLERANCE_CENTS = 0.01

# Whole milliseconds, so that every note starts exactly on a sample.
NOTE_MS = 500
NOTE_GAP_MS = 100
MELODY_GAP_MS = 300
TRIAL_GAP_MS = 1100
BLOCK_GAP_MS = 2200
MELODY_MS = NOTES_PER_MELODY * (NOTE_MS + NOTE_GAP_MS) - NOTE_GAP_MS
TRIAL_MS = len(LETTERS) * (MELODY_MS + MELODY_GAP_MS) - MELODY_GAP_MS


def block_of(trial: int) -> Block:
    """Trials count from 1 and straight through both blocks."""
    return "practice" if trial <= PRACTICE_TRIALS else "test"


def _melody_starts_ms(trial: int) -> list[int]:
    start_ms = (trial - 1) * (TRIAL_MS + TRIAL_GAP_MS)
    if block_of(trial) == "test":
        start_ms += BLOCK_GAP_MS - TRIAL_GAP_MS
    return [start_ms + place * (MELODY_MS + MELODY_GAP_MS) for place in range(len(LETTERS))]


NOTE_STARTS_MS = tuple(
    melody_ms + note * (NOTE_MS + NOTE_GAP_MS)
    for trial in range(1, TRIALS + 1)
    for melody_ms in _melody_starts_ms(trial)
    for note in range(NOTES_PER_MELODY)
)
DURATION_MS = NOTE_STARTS_MS[-1] + NOTE_MS


def samples_in(duration_ms: int) -> int:
    return duration_ms * SAMPLE_RATE_HZ // 1000


class TrialTiming(Record):
    """Where one trial lies in the recording."""

    block: Block = Field(description="Practice is scored apart from the test.")
    trial: int = Field(description="1 to 3 are practice, 4 to 13 the test.")
    melody_starts_s: list[float] = Field(description="When melodies A, B and C begin.")


def timing_table() -> list[TrialTiming]:
    return [
        TrialTiming(
            block=block_of(trial),
            trial=trial,
            melody_starts_s=[start_ms / 1000 for start_ms in _melody_starts_ms(trial)],
        )
        for trial in range(1, TRIALS + 1)
    ]


class Generator(Record):
    """The settings that a recording is made with. With the key, they fix every note."""

    practice_trials: int = Field(description="How many trials the practice block has.")
    test_trials: int = Field(description="How many trials the test block has.")
    span_cents: float = Field(description="From a melody's low note to its high one: 9/8.")
    practice_middle_cents: dict[Split, float] = Field(
        description="The middle note above the low one, for each melody of a practice trial."
    )
    test_middle_cents: dict[Split, float] = Field(description="The same for a test trial.")
    base_hz: float = Field(description="The low note before it is raised.")
    raise_cents: list[float] = Field(
        description="Each melody is raised on its own, uniformly between these two."
    )
    timbre: Timbre = Field(description="A plucked sound, or its fundamental alone.")
    harmonics: list[float] = Field(description="Amplitudes, from the fundamental up.")
    decay_s: float = Field(description="The time constant of each note's exponential decay.")
    fade_s: float = Field(description="The raised-cosine fade at each end of a note.")
    note_s: float = Field(description="The length of a note, fades included.")
    note_gap_s: float = Field(description="The silence between the notes of a melody.")
    melody_gap_s: float = Field(description="The silence between the melodies of a trial.")
    trial_gap_s: float = Field(description="The silence between the trials of a block.")
    block_gap_s: float = Field(description="The silence between practice and test.")
    duration_s: float = Field(description="The length of the recording.")
    sample_rate_hz: int = Field(description="Of the WAV file, which is mono.")
    bits_per_sample: int = Field(description="Of the WAV file.")
    tolerance_cents: float = Field(description="A recording that is further off is refused.")


def generator_settings(timbre: Timbre = "pluck") -> Generator:
    return Generator(
        practice_trials=PRACTICE_TRIALS,
        test_trials=TEST_TRIALS,
        span_cents=WHOLE_TONE_CENTS,
        practice_middle_cents=MIDDLE_CENTS["practice"],
        test_middle_cents=MIDDLE_CENTS["test"],
        base_hz=BASE_HZ,
        raise_cents=list(RAISE_CENTS),
        timbre=timbre,
        harmonics=list(HARMONICS[timbre]),
        decay_s=DECAY_S,
        fade_s=FADE_MS / 1000,
        note_s=NOTE_MS / 1000,
        note_gap_s=NOTE_GAP_MS / 1000,
        melody_gap_s=MELODY_GAP_MS / 1000,
        trial_gap_s=TRIAL_GAP_MS / 1000,
        block_gap_s=BLOCK_GAP_MS / 1000,
        duration_s=DURATION_MS / 1000,
        sample_rate_hz=SAMPLE_RATE_HZ,
        bits_per_sample=8 * SAMPLE_BYTES,
        tolerance_cents=TOLERANCE_CENTS,
    )
