"""The answer key: how it is drawn from a secret, and the file whose hash binds it."""

import hmac
import itertools
from typing import Self

from pydantic import Field, ValidationError, model_validator

from scoring.records import Record
from scoring.split_tone.protocol import (
    BASE_HZ,
    LETTERS,
    MIDDLE_CENTS,
    NOTES_PER_MELODY,
    PRACTICE_TRIALS,
    RAISE_CENTS,
    TRIALS,
    WHOLE_TONE_CENTS,
    Block,
    Split,
    block_of,
)

LEAST_SECRET_BYTES = 16
FLOAT_BITS = 53


class BadKeyFile(ValueError):
    """Bytes that are no key file, or one that contradicts itself."""


class Melody(Record):
    letter: str = Field(description="A, B or C, in the order of playing.")
    split: Split = Field(description="Where the middle note lies.")
    raise_cents: float = Field(description="How far the low note lies above 220 Hz.")
    notes_hz: list[float] = Field(
        min_length=NOTES_PER_MELODY,
        max_length=NOTES_PER_MELODY,
        description="The low, middle and high note.",
    )


class KeyTrial(Record):
    block: Block = Field(description="Practice is scored apart from the test.")
    trial: int = Field(description="1 to 3 are practice, 4 to 13 the test.")
    answer: str = Field(description="The letter of the even melody.")
    melodies: list[Melody] = Field(description="A, B and C.")

    @model_validator(mode="after")
    def _answer_is_the_even_melody(self) -> Self:
        splits = {melody.letter: melody.split for melody in self.melodies}
        if [melody.letter for melody in self.melodies] != list(LETTERS):
            raise ValueError("the melodies must be A, B and C")
        if set(splits.values()) != set(MIDDLE_CENTS[self.block]):
            raise ValueError(f"the melodies must be split {', '.join(MIDDLE_CENTS[self.block])}")
        if splits.get(self.answer) != "even":
            raise ValueError("the answer is not the even melody")
        return self


class Key(Record):
    """Everything that stays secret until the reveal."""

    salt: str = Field(
        pattern="^[0-9a-f]{64}$",
        description="256 bits, so that the file's hash can't be matched by trying all letters.",
    )
    practice: str = Field(description="The 3 right letters of the practice block.")
    test: str = Field(description="The 10 right letters of the test block.")
    trials: list[KeyTrial] = Field(description="Every note of all 13 trials.")

    @model_validator(mode="after")
    def _letters_follow_the_trials(self) -> Self:
        places = [(trial.block, trial.trial) for trial in self.trials]
        if places != [(block_of(trial), trial) for trial in range(1, TRIALS + 1)]:
            raise ValueError(f"the trials must be 1 to {TRIALS}, practice first")
        answers = "".join(trial.answer for trial in self.trials)
        if (self.practice, self.test) != (answers[:PRACTICE_TRIALS], answers[PRACTICE_TRIALS:]):
            raise ValueError("the letters are not the trials' answers")
        return self

    def __repr_args__(self) -> list[tuple[str, object]]:
        """Nothing, so that a logged traceback can't publish a sealed key."""
        return []

    @property
    def letters(self) -> str:
        return self.practice + self.test

    @property
    def notes_hz(self) -> list[float]:
        """All 117, in the order of playing."""
        return [hz for trial in self.trials for melody in trial.melodies for hz in melody.notes_hz]


def draw_key(secret: bytes | str) -> Key:
    """The key that a secret, in bytes or hex, stands for.

    Each value is a keyed hash of its own name. So the low notes, which anyone can measure, say
    nothing of the order, and the revealed key says nothing of the secret.
    """
    secret = bytes.fromhex(secret) if isinstance(secret, str) else secret
    if len(secret) < LEAST_SECRET_BYTES:
        raise ValueError(f"a secret needs at least {LEAST_SECRET_BYTES} bytes, not {len(secret)}")
    trials = [_draw_trial(secret, trial) for trial in range(1, TRIALS + 1)]
    answers = "".join(trial.answer for trial in trials)
    return Key(
        salt=_digest(secret, "salt").hex(),
        practice=answers[:PRACTICE_TRIALS],
        test=answers[PRACTICE_TRIALS:],
        trials=trials,
    )


def draw_letters(secret: str) -> str:
    """The `letters` of `draw_key`, without the cost of its notes."""
    orders = (_draw_order(bytes.fromhex(secret), trial) for trial in range(1, TRIALS + 1))
    return "".join(LETTERS[order.index("even")] for order in orders)


def key_file(key: Key) -> bytes:
    """The bytes to hash, store and later publish."""
    return (key.model_dump_json(indent=2) + "\n").encode()


def read_key_file(content: bytes) -> Key:
    try:
        return Key.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        pointer = "/" + "/".join(str(part) for part in first["loc"])
        # Not chained: pydantic's own message quotes the file, which may still be sealed.
        raise BadKeyFile(f"bad key file at {pointer}: {first['msg']}") from None


def _draw_order(secret: bytes, trial: int) -> tuple[Split, ...]:
    orders = list(itertools.permutations(MIDDLE_CENTS[block_of(trial)]))
    return orders[_whole_below(len(orders), secret, f"order/{trial}")]


def _draw_trial(secret: bytes, trial: int) -> KeyTrial:
    block, order = block_of(trial), _draw_order(secret, trial)
    melodies = []
    for letter, split in zip(LETTERS, order, strict=True):
        fraction = _whole_below(2**FLOAT_BITS, secret, f"raise/{trial}/{letter}") / 2**FLOAT_BITS
        raise_cents = RAISE_CENTS[0] + (RAISE_CENTS[1] - RAISE_CENTS[0]) * fraction
        steps_cents = (0, MIDDLE_CENTS[block][split], WHOLE_TONE_CENTS)
        notes_hz = [BASE_HZ * 2 ** ((raise_cents + cents) / 1200) for cents in steps_cents]
        melodies.append(
            Melody(letter=letter, split=split, raise_cents=raise_cents, notes_hz=notes_hz)
        )
    answer = LETTERS[order.index("even")]
    return KeyTrial(block=block, trial=trial, answer=answer, melodies=melodies)


def _whole_below(limit: int, secret: bytes, name: str) -> int:
    """Draw just enough bits, and again if they overshoot: a remainder would be biased."""
    spare_bits = 256 - (limit - 1).bit_length()
    attempts = (
        int.from_bytes(_digest(secret, f"{name}/{attempt}")) >> spare_bits
        for attempt in itertools.count()
    )
    return next(number for number in attempts if number < limit)


def _digest(secret: bytes, name: str) -> bytes:
    return hmac.digest(secret, f"split-tone/{name}".encode(), "sha256")
