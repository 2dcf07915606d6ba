"""Logs as the JSON that a browser sends, for tests to bend."""

from itertools import accumulate

from scoring import tone_deaf
from scoring.tone_deaf.staircase import replay

STIMULI = tone_deaf.stimuli(3)
TYPICAL = "RRRRRRWRRWWRRRRWRWRRRRWRRWRR"
OPPOSITE = {"higher": "lower", "lower": "higher"}


def replayed(marks):
    """The trials for answers spelled R for right and W for wrong."""
    return replay(mark == "R" for mark in marks)


def honest_log(marks=TYPICAL):
    """These pitch answers, then perfect taps and perfect notes."""
    return {
        "pitch": [
            {
                "first_hz": pair.first_hz,
                "step_cents": trial.step_cents,
                "answer": pair.direction if trial.right else OPPOSITE[pair.direction],
            }
            for pair, trial in zip(STIMULI.pitch, replayed(marks), strict=False)
        ],
        "rhythm": [
            {"pattern": index, "taps_ms": [250 * units for units in accumulate(pattern, initial=0)]}
            for index, pattern in enumerate(STIMULI.rhythm.patterns)
        ],
        "notes": [{"midi": midi, "answer": midi % 12} for midi in STIMULI.notes],
    }


def scored(log):
    return tone_deaf.score(STIMULI, tone_deaf.Log.model_validate(log))


def paced(log):
    return tone_deaf.pace(STIMULI, tone_deaf.Log.model_validate(log))


def rows(log):
    return tone_deaf.trials(STIMULI, tone_deaf.Log.model_validate(log), scored(log))
