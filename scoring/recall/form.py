"""The five-round form. A game subclasses it with its records, targets and metric."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import NormalDist
from typing import Generic

from scoring.draws import Draws
from scoring.recall.records import (
    ROUND_COUNT,
    GuessT,
    Log,
    Result,
    RoundT,
    Stimuli,
    SummaryT,
    TargetT,
)
from scoring.recall.table import describe_columns, trial_row
from scoring.records import Pace, Rejection, Row

DIFFICULTIES = ("easy", "hard")
FRAME_SLACK_MS = 50  # a page ends a target on a frame, and a slow screen's frames are this long

# For each field of a guess, its lowest and highest value, both allowed.
Ranges = Mapping[str, tuple[float, float]]


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def noise(draws: Draws, sd: float) -> float:
    """A simulated player's slip: normal, with its tails cut at about 3.7 SD."""
    return NormalDist(0, sd).inv_cdf(draws.uniform(0.0001, 0.9999))


class Form(ABC, Generic[TargetT, GuessT, RoundT, SummaryT]):
    target_model: type[TargetT]
    guess_model: type[GuessT]
    round_model: type[RoundT]
    stimuli_model: type[Stimuli[TargetT]]
    log_model: type[Log[GuessT]]
    result_model: type[Result[RoundT, SummaryT]]

    @abstractmethod
    def draw_targets(self, draws: Draws, difficulty: str) -> list[TargetT]:
        """Five targets. Any change to what is drawn, or in what order, is a new rules version."""

    @abstractmethod
    def shown_ms(self, target: TargetT, difficulty: str) -> int:
        """How long the page presents the target."""

    @abstractmethod
    def guess_ranges(self, difficulty: str) -> Ranges:
        """What the control can reach. A field that is left out may be any finite number."""

    @abstractmethod
    def measure(self, pairs: Sequence[tuple[TargetT, GuessT]], difficulty: str) -> list[RoundT]:
        """Score guesses that are in range. They come together so that a game can batch its work."""

    @abstractmethod
    def summarize(
        self, targets: Sequence[TargetT], rounds: Sequence[RoundT], difficulty: str
    ) -> SummaryT:
        """The figures of a whole run."""

    @abstractmethod
    def simulate_guess(self, target: TargetT, draws: Draws, difficulty: str) -> GuessT:
        """A simulated player's guess, in range. Its noise is plausible, not fitted to people."""

    def least_response_ms(self, guess: GuessT) -> float:
        """How long making this guess must have taken."""
        return 0

    def hand_timings_ms(self, stimuli: Stimuli[TargetT], log: Log[GuessT]) -> list[list[float]]:
        """Series that a hand can't hold steady."""
        responses_ms = [guess.response_ms for guess in log.rounds if guess.response_ms is not None]
        return [responses_ms] if responses_ms else []

    def stimuli(self, seed: int, difficulty: str) -> Stimuli[TargetT]:
        if difficulty not in DIFFICULTIES:
            raise ValueError(f"The difficulty is easy or hard, not {difficulty!r}.")
        return self.stimuli_model(rounds=self.draw_targets(Draws(seed), difficulty))

    def score_round(self, target: TargetT, guess: GuessT, difficulty: str) -> RoundT:
        """One round, as `score` will give it. A rejection points into `/guess`."""
        self._check_range(guess, difficulty, "/guess")
        return self.measure([(target, guess)], difficulty)[0]

    def score(
        self, stimuli: Stimuli[TargetT], log: Log[GuessT], difficulty: str
    ) -> Result[RoundT, SummaryT]:
        if len(log.rounds) != ROUND_COUNT:
            detail = f"A run has {ROUND_COUNT} rounds, but this log has {len(log.rounds)}."
            raise Rejection("wrong_round_count", detail, "/rounds")
        for index, guess in enumerate(log.rounds):
            self._check_range(guess, difficulty, f"/rounds/{index}")
        rounds = self.measure(list(zip(stimuli.rounds, log.rounds, strict=True)), difficulty)
        return self.result_model(
            score=sum(played.score for played in rounds),
            rounds=rounds,
            summary=self.summarize(stimuli.rounds, rounds, difficulty),
        )

    def pace(self, stimuli: Stimuli[TargetT], log: Log[GuessT], difficulty: str) -> Pace:
        """For a log that `score` accepts. Every target is presented in full at least once."""
        showing_ms = sum(self.shown_ms(t, difficulty) - FRAME_SLACK_MS for t in stimuli.rounds)
        guessing_ms = sum(self.least_response_ms(guess) for guess in log.rounds)
        return Pace(
            least_s=(showing_ms + guessing_ms) / 1000,
            hand_timings_ms=self.hand_timings_ms(stimuli, log),
        )

    @cached_property
    def trial_columns(self) -> dict[str, str]:
        """Each column of `trials`, with its meaning."""
        return describe_columns(self.target_model, self.guess_model, self.round_model)

    def trials(
        self, stimuli: Stimuli[TargetT], log: Log[GuessT], result: Result[RoundT, SummaryT]
    ) -> list[Row]:
        rounds = zip(stimuli.rounds, log.rounds, result.rounds, strict=True)
        return [trial_row(trial, *records) for trial, records in enumerate(rounds, start=1)]

    def simulate(self, stimuli: Stimuli[TargetT], draws: Draws, difficulty: str) -> Log[GuessT]:
        """The log of a simulated player, on a 60 Hz screen."""
        guesses = []
        for target in stimuli.rounds:
            guess = self.simulate_guess(target, draws, difficulty)
            thinking_ms = 4000 * math.exp(noise(draws, 0.4))
            timings = {
                "response_ms": round(self.least_response_ms(guess) + thinking_ms, 1),
                "shown_ms": round(self.shown_ms(target, difficulty) + draws.uniform(-8, 8), 1),
                "times_shown": 1,
            }
            guesses.append(guess.model_copy(update=timings))
        return self.log_model(rounds=guesses)

    def _check_range(self, guess: GuessT, difficulty: str, pointer: str) -> None:
        for field, (low, high) in self.guess_ranges(difficulty).items():
            value = getattr(guess, field)
            if not low <= value <= high:
                detail = f"A guess's {field} must be from {low:g} to {high:g}, but is {value!r}."
                raise Rejection("guess_out_of_range", detail, f"{pointer}/{field}")
