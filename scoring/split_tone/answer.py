"""One answer: its stamp, its score, its pace and its rows."""

import hashlib

from scoring.records import Pace, Row
from scoring.split_tone.letters import read_letters, require_capitals
from scoring.split_tone.protocol import PRACTICE_TRIALS, TRIAL_MS, TRIALS, block_of
from scoring.split_tone.records import Declaration, Log, Result
from scoring.split_tone.statistics import ALPHA, binomial_p_value, count_correct

TRIAL_COLUMNS: dict[str, str] = {
    "trial": "The trial's number: 1 to 3 are practice, 4 to 13 the test.",
    "block": "practice or test.",
    "declaration": "ears or instrument; empty while sealed.",
    "answer": "The letter that the listener gave; empty while sealed.",
    "even_melody": "The letter of the melody that was split evenly; empty while sealed.",
    "correct": "Whether the two letters are the same; empty while sealed.",
}


def make_stamp(audio_sha256: str, declaration: Declaration, letters: str, salt: str) -> str:
    """Binds an answer without showing it. No newline follows the salt."""
    require_capitals(letters)
    if not salt:
        raise ValueError("a stamp needs a salt, or trying all letters would open it")
    lines = "\n".join([audio_sha256, declaration, letters, salt])
    return hashlib.sha256(lines.encode()).hexdigest()


def seal(log: Log, audio_sha256: str, salt: str) -> Result:
    """The result while an experiment is open. It takes no key, so it can leak none."""
    stamp = make_stamp(audio_sha256, log.declaration, read_letters(log.answers), salt)
    return Result(sealed=True, stamp=stamp)


def score(
    log: Log, key_letters: str, *, stamp: str | None = None, key_url: str | None = None
) -> Result:
    """The result after the reveal or, with no stamp and no key file, in solo mode."""
    require_capitals(key_letters)
    letters = read_letters(log.answers)
    test_correct = count_correct(letters[PRACTICE_TRIALS:], key_letters[PRACTICE_TRIALS:])
    p_value = binomial_p_value(test_correct)
    return Result(
        sealed=False,
        stamp=stamp,
        declaration=log.declaration,
        practice_correct=count_correct(letters[:PRACTICE_TRIALS], key_letters[:PRACTICE_TRIALS]),
        test_correct=test_correct,
        p_value=p_value,
        above_chance=p_value < ALPHA,
        key_url=key_url,
        letters=letters,
        key_letters=key_letters,
    )


def pace(log: Log) -> Pace:
    """Ears need every trial played, though not the pauses between. Software needs no time."""
    return Pace(least_s=TRIALS * TRIAL_MS / 1000 if log.declaration == "ears" else 0)


def trial_rows(result: Result) -> list[Row]:
    """Built from the result and not the log, so a sealed answer has no letters to give away."""
    rows: list[Row] = []
    for trial in range(1, TRIALS + 1):
        row: Row = {**dict.fromkeys(TRIAL_COLUMNS), "trial": trial, "block": block_of(trial)}
        if result.letters and result.key_letters:
            given, right = result.letters[trial - 1], result.key_letters[trial - 1]
            row.update(
                declaration=result.declaration,
                answer=given,
                even_melody=right,
                correct=given == right,
            )
        rows.append(row)
    return rows
