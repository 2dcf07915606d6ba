"""Walks runs newest first, by place and not by offset, so every page costs what the first does."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from limen.runs.models import Run

COUNT_UP_TO = 1000
BATCH = 200
PAUSE_S = 0.02


class Place(NamedTuple):
    created_at: datetime
    id: UUID

    def __str__(self) -> str:
        return f"{self.created_at:%Y%m%dT%H%M%S.%f}Z_{self.id.hex}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        moment, _, run_id = text.partition("_")
        try:
            return cls(datetime.fromisoformat(moment).astimezone(UTC), UUID(run_id))
        except (ValueError, OverflowError):
            return None


def places(runs: QuerySet[Run], most: int, after: Place | None = None) -> list[Place]:
    """Reads the index alone. The caller fetches the few rows that it needs."""
    if after:
        runs = runs.filter(created_at__lte=after.created_at)
        runs = runs.exclude(created_at=after.created_at, id__gte=after.id)
    newest_first = runs.order_by("-created_at", "-id").values_list("created_at", "id")
    return [Place(*row) for row in newest_first[:most]]


def count_in_words(runs: QuerySet[Run]) -> str:
    count = runs.order_by("-created_at").values("created_at")[: COUNT_UP_TO + 1].count()
    return f"more than {COUNT_UP_TO:,} runs" if count > COUNT_UP_TO else runs_in_words(count)


def runs_in_words(count: int) -> str:
    return "1 run" if count == 1 else f"{count:,} runs"


def batches(runs: QuerySet[Run]) -> Iterator[list[UUID]]:
    """Ids, a few at a time, with a pause between, in which submits get SQLite's one write lock."""
    found = places(runs, BATCH)
    while found:
        yield [place.id for place in found]
        if len(found) < BATCH:
            return
        time.sleep(PAUSE_S)
        found = places(runs, BATCH, found[-1])
