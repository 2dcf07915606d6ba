"""A whole run: seed → stimuli, and (stimuli, log) → result."""

from scoring.draws import Draws
from scoring.records import Pace
from scoring.tone_deaf import notes, pitch, rhythm
from scoring.tone_deaf.checks import checked_trials
from scoring.tone_deaf.records import Log, Result, Stimuli


def stimuli(seed: int) -> Stimuli:
    """Tickets hold only the seed, so any change to these draws needs a new rules version."""
    draws = Draws(seed)
    return Stimuli(
        pitch=pitch.draw_pairs(draws),
        rhythm=rhythm.draw_rhythms(draws),
        notes=notes.draw_notes(draws),
    )


def score(stimuli: Stimuli, log: Log) -> Result:
    """Raises `Rejection` for a log that breaks the rules."""
    trials = checked_trials(stimuli, log)
    return Result(
        pitch=pitch.result(trials),
        rhythm=rhythm.result(stimuli.rhythm, log.rhythm),
        notes=notes.result(log.notes),
    )


def pace(stimuli: Stimuli, log: Log) -> Pace:
    """Counts only sound that no honest player can cut short.

    A pair can be answered as its second tone starts, and a note as it starts. Each pattern plays
    twice, around a rest, before the turn.
    """
    patterns = stimuli.rhythm.patterns
    pitch_ms = len(log.pitch) * (pitch.TONE_MS + pitch.GAP_MS)
    rhythm_units = sum(2 * sum(pattern) + rhythm.REST_UNITS for pattern in patterns)
    responses_ms = [played.response_ms for played in log.pitch if played.response_ms is not None]
    misses_ms = [
        miss_ms
        for pattern, turn in zip(patterns, log.rhythm, strict=False)
        for miss_ms in rhythm.misses_ms(pattern, turn.taps_ms)
    ]
    return Pace(
        least_s=(pitch_ms + rhythm_units * stimuli.rhythm.unit_ms) / 1000,
        hand_timings_ms=[responses_ms, misses_ms],
    )
