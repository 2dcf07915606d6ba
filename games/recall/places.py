"""Where a run stands on its boards, for its report."""

from datetime import date
from typing import NamedTuple

from games.recall import challenges, daily, standings
from games.recall.standings import Line
from limen.runs.models import Run

DAILY_LINES = 10


class Place(NamedTuple):
    day: date | None
    """None on a challenge."""
    lines: list[Line]
    """The top of the board, and the run's own line wherever it is."""
    line: Line | None
    """None if the run doesn't count."""
    player_count: int
    is_late: bool = False


def _place(run: Run, code: str, count: int, day: date | None = None) -> Place:
    lines, own = standings.top(code, count), standings.line_of(code, run)
    if own and own.run_id not in {line.run_id for line in lines}:
        lines.append(own)
    return Place(day, lines, own, standings.player_count(code))


def places_of(run: Run) -> list[Place]:
    places = []
    if run.mode == "daily":
        place = _place(run, daily.board_code(run), DAILY_LINES, daily.day_of(run))
        places.append(place._replace(is_late=daily.is_late(run)))
    if challenge := challenges.find(challenges.code_of(run)):
        places.append(_place(run, challenge.code, standings.TOP))
    return places
