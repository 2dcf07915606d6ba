"""Reads boards. No query here reads more runs than a fixed number, however long the board."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.recall.models import Entry
from limen.runs.models import Run, Status

TOP = 100
# Hidden runs further down than this still count towards the places below them.
EXACT_PLACES = 1000


class Line(NamedTuple):
    place: int
    """Equal scores share a place."""
    name: str
    score: float
    run_id: UUID
    """For marking one's own line. A board never gives it out, since it opens the report."""


def _ranked(code: str) -> QuerySet[Entry]:
    return Entry.objects.filter(board_id=code).order_by("-score", "id")


def _visible_count(ranked: QuerySet[Entry]) -> int:
    statuses = list(ranked.values_list("run__status", flat=True)[:EXACT_PLACES])
    return ranked.count() - statuses.count(Status.HIDDEN)


def top(code: str, count: int = TOP) -> list[Line]:
    """Best first, and earliest first among equals."""
    visible = _ranked(code).filter(run__status=Status.VISIBLE)
    lines: list[Line] = []
    for name, score, run_id in visible.values_list("run__name", "score", "run_id")[:count]:
        place = lines[-1].place if lines and lines[-1].score == score else len(lines) + 1
        lines.append(Line(place, name, score, run_id))
    return lines


def player_count(code: str) -> int:
    return _visible_count(_ranked(code))


def line_of(code: str, run: Run) -> Line | None:
    entry = Entry.objects.filter(board_id=code, run_id=run.id).first()
    if entry is None:
        return None
    better = _visible_count(_ranked(code).filter(score__gt=entry.score))
    return Line(better + 1, run.name, entry.score, run.id)
