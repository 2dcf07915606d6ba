"""The stimuli, log and result of a five-round game, around each game's own records."""

from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, Field

from scoring.records import DurationMs, Record

ROUND_COUNT = 5

Points = Annotated[float, AfterValidator(lambda points: round(points, 2))]


class Guess(Record):
    """What a guess in any game may say about how its round went."""

    response_ms: DurationMs | None = Field(
        default=None, description="Time from the control's appearing to the final guess, in ms."
    )
    shown_ms: DurationMs | None = Field(
        default=None, description="How long the target really lasted, in ms."
    )
    times_shown: Annotated[int, Field(ge=0, le=1_000_000)] | None = Field(
        default=None, description="How many times the target was shown; over 1 if interrupted."
    )


class Round(Record):
    score: Points = Field(description="The round's points, 0–10, rounded to 2 decimals.")


TargetT = TypeVar("TargetT", bound=Record)
GuessT = TypeVar("GuessT", bound=Guess)
RoundT = TypeVar("RoundT", bound=Round)
SummaryT = TypeVar("SummaryT", bound=Record)


class Stimuli(Record, Generic[TargetT]):
    rounds: list[TargetT] = Field(
        min_length=ROUND_COUNT, max_length=ROUND_COUNT, description="The five targets, in order."
    )


class Log(Record, Generic[GuessT]):
    # Neither the count nor a guess's range is checked here: each has a rejection code of its own.
    rounds: list[GuessT] = Field(description="The five guesses, in order.")


class Result(Record, Generic[RoundT, SummaryT]):
    score: Points = Field(description="The sum of the five rounds' points, 0–50.")
    rounds: list[RoundT] = Field(description="Each round's score and errors, guess minus target.")
    summary: SummaryT = Field(description="Figures over all five rounds.")
