"""Reads boards. No query here reads more runs than a fixed number, however long the board."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.recall.models import Entry
from limen.runs.models import Run, Status

TOP = 100


class Line(NamedTuple):
    place: int
    """Equal scores share a place."""
    name: str
    score: float
    run_id: UUID
    """For marking one's own line. A board never gives it out, since it opens the report."""


def _ranked(code: str) -> QuerySet[Entry]:
    return Entry.objects.filter(board_id=code, status=Status.VISIBLE).order_by("-score", "id")


def top(code: str, count: int = TOP) -> list[Line]:
    """Best first, and earliest first among equals."""
    lines: list[Line] = []
    for name, score, run_id in _ranked(code).values_list("run__name", "score", "run_id")[:count]:
        place = lines[-1].place if lines and lines[-1].score == score else len(lines) + 1
        lines.append(Line(place, name, score, run_id))
    return lines


def player_count(code: str) -> int:
    return _ranked(code).count()


def line_of(code: str, run: Run) -> Line | None:
    entry = Entry.objects.filter(board_id=code, run_id=run.id).first()
    if entry is None:
        return None
    better = _ranked(code).filter(score__gt=entry.score).count()
    return Line(better + 1, run.name, entry.score, run.id)
