"""Naming notes with nothing to compare them to."""

from collections.abc import Sequence

from scoring.draws import Draws
from scoring.tone_deaf.records import NoteAnswer, NotesResult

NOTE_COUNT = 12
LOWEST_MIDI = 48  # C3
HIGHEST_MIDI = 83  # B5
PITCH_CLASSES = 12

EXACT_CREDIT = 1.0
NEIGHBOR_CREDIT = 0.75  # after Athos et al. (2007)


def draw_notes(draws: Draws) -> list[int]:
    """No note shares its name with the one before, whose sound would give it away."""
    notes: list[int] = []
    while len(notes) < NOTE_COUNT:
        midi = draws.whole(LOWEST_MIDI, HIGHEST_MIDI)
        if not notes or (midi - notes[-1]) % PITCH_CLASSES:
            notes.append(midi)
    return notes


def credit(midi: int, answer: int) -> float:
    """Names lie on a circle, so B and C are neighbors."""
    semitones_up = (answer - midi) % PITCH_CLASSES
    if semitones_up == 0:
        return EXACT_CREDIT
    return NEIGHBOR_CREDIT if semitones_up in (1, PITCH_CLASSES - 1) else 0.0


def result(named: Sequence[NoteAnswer]) -> NotesResult | None:
    if not named:
        return None
    credits = [credit(note.midi, note.answer) for note in named]
    return NotesResult(
        score_percent=100 * sum(credits) / NOTE_COUNT,
        exact=credits.count(EXACT_CREDIT),
        near=credits.count(NEIGHBOR_CREDIT),
    )
