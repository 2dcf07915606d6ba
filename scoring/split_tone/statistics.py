"""How often luck does as well: for one listener, and for a column of them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from pydantic import Field

from scoring.records import Record
from scoring.split_tone.letters import require_capitals
from scoring.split_tone.protocol import LETTERS, PRACTICE_TRIALS, TEST_TRIALS

ALPHA = 0.05


def count_correct(letters: str, key_letters: str) -> int:
    return sum(given == right for given, right in zip(letters, key_letters, strict=True))


def _ways_to_score(correct: int, trials: int) -> int:
    wrong_ways: int = (len(LETTERS) - 1) ** (trials - correct)
    return math.comb(trials, correct) * wrong_ways


def binomial_p_value(correct: int, trials: int = TEST_TRIALS) -> float:
    """The exact chance of guessing at least `correct` right."""
    ways = sum(_ways_to_score(score, trials) for score in range(correct, trials + 1))
    all_ways: int = len(LETTERS) ** trials
    return ways / all_ways


def least_above_chance(trials: int = TEST_TRIALS) -> int:
    """The lowest score with p < 0.05: 7 of 10."""
    all_ways, ways, score = len(LETTERS) ** trials, 0, trials
    while (ways := ways + _ways_to_score(score, trials)) / all_ways < ALPHA:
        score -= 1
    return score + 1


def chance_distribution() -> list[float]:
    """The share of guessers who get 0, 1, … 10 test trials right."""
    all_ways = len(LETTERS) ** TEST_TRIALS
    return [_ways_to_score(score, TEST_TRIALS) / all_ways for score in range(TEST_TRIALS + 1)]


def column_p_value(test_answers: Sequence[str], test_key: str) -> float:
    """The share of all 3^10 keys under which these answers would score at least as well.

    Everyone shares one key, so their scores are not independent: in a pooled binomial a common
    liking for B would pass for hearing. What is truly random is the key.
    """
    for letters in {test_key, *test_answers}:
        require_capitals(letters, TEST_TRIALS)
    votes = np.frombuffer("".join(test_answers).encode(), dtype="S1").reshape(-1, TEST_TRIALS)
    counts = np.stack([(votes == letter.encode()).sum(axis=0) for letter in LETTERS], axis=1)

    # The convolution, kept as one total for each key so that its size doesn't grow with the crowd.
    totals = np.zeros(1, dtype=np.int64)
    observed = 0
    for trial_counts, right in zip(counts, test_key, strict=True):
        totals = np.add.outer(trial_counts, totals).ravel()
        observed += trial_counts[LETTERS.index(right)]
    return int(np.count_nonzero(totals >= observed)) / len(totals)


class Column(Record):
    """All the answers with one declaration. Only the test trials count."""

    answers: int = Field(description="How many answers count.")
    above_chance: int = Field(description="How many of them got at least 7 of 10.")
    test_correct: int = Field(description="Right test letters, summed over the answers.")
    p_value: float = Field(
        description="How often a random key would give these answers at least that sum. "
        "It is 1 with no answers."
    )
    histogram: list[int] = Field(description="How many answers got 0, 1, … 10 right.")


def column(answers: Iterable[str], key_letters: str) -> Column:
    """Each answer, like the key, is 13 capitals."""
    test_key = key_letters[PRACTICE_TRIALS:]
    test_answers = [letters[PRACTICE_TRIALS:] for letters in answers]
    p_value = column_p_value(test_answers, test_key)
    scores = Counter(count_correct(letters, test_key) for letters in test_answers)
    histogram = [scores[score] for score in range(TEST_TRIALS + 1)]
    return Column(
        answers=len(test_answers),
        above_chance=sum(histogram[least_above_chance() :]),
        test_correct=sum(score * count for score, count in scores.items()),
        p_value=p_value,
        histogram=histogram,
    )


class Columns(Record):
    """An experiment's results. The two columns are never pooled."""

    ears: Column = Field(description="Those who declared that they only listened.")
    instrument: Column = Field(description="Those who used software on the file.")


def columns(answers: Iterable[tuple[str, str]], key_letters: str) -> Columns:
    """From the declaration and the 13 capitals of each answer that counts."""
    declared: dict[str, list[str]] = {declaration: [] for declaration in Columns.model_fields}
    for declaration, letters in answers:
        declared[declaration].append(letters)
    return Columns(**{name: column(group, key_letters) for name, group in declared.items()})
