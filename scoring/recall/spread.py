"""What five errors can say about a player, and how surely."""

import math
from collections.abc import Sequence
from typing import Self, TypeVar

from pydantic import Field

from scoring.recall.records import ROUND_COUNT
from scoring.records import Record

T_90_PERCENT = 2.131846786  # Student's t, two-sided, for the 4 degrees of freedom of five rounds

Word = TypeVar("Word")


def mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def sample_sd(values: Sequence[float]) -> float:
    """`statistics.stdev` works in exact fractions, too slowly for the path of a submit."""
    center = mean(values)
    return math.hypot(*[value - center for value in values]) / math.sqrt(len(values) - 1)


class LeanInterval(Record):
    """The 90% t-interval of the mean of five signed errors."""

    low: float = Field(description="The lower end, in the unit of the errors.")
    high: float = Field(description="The upper end, in the unit of the errors.")

    @classmethod
    def of(cls, signed_errors: Sequence[float]) -> Self:
        center = mean(signed_errors)
        margin = T_90_PERCENT * sample_sd(signed_errors) / math.sqrt(ROUND_COUNT)
        return cls(low=center - margin, high=center + margin)

    def lean(self, below: Word, above: Word) -> Word | None:
        """Name a direction only where the interval leaves out zero."""
        if self.high < 0:
            return below
        return above if self.low > 0 else None
