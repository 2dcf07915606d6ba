"""Seeded draws that come out the same on every version of Python."""

import math
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Built on `Random.random()` alone: Python promises that no other method's stream is stable."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.whole(0, len(rest) - 1)) for _ in items]
