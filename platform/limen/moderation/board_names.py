"""The names that the public can see on boards now, newest first."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from uuid import UUID

from limen.moderation.paging import Place, places
from limen.runs import registry
from limen.runs.models import Run

RUNS_TO_A_PAGE = 80  # their ids must fit in one request line


@dataclass
class BoardName:
    name: str
    newest_run: UUID
    game_titles: dict[str, None] = field(default_factory=dict)


def board_names(sought_key: str, after: Place | None) -> tuple[list[BoardName], Place | None]:
    """A page of names, and where the next begins if there is one."""
    games = registry.installed()
    on_boards = reduce(or_, (game.runs_on_boards() for game in games.values()), Run.objects.none())
    named = on_boards.exclude(name_key="").filter(name_key__contains=sought_key)
    ahead = places(named, RUNS_TO_A_PAGE + 1, after)
    page = ahead[:RUNS_TO_A_PAGE]
    runs = Run.objects.only("name", "game").in_bulk([place.id for place in page])
    names: dict[str, BoardName] = {}
    for run in (runs[place.id] for place in page):
        if run.name:  # unless it has just been cleared or erased
            entry = names.setdefault(run.name, BoardName(run.name, run.id))
            entry.game_titles.setdefault(str(games[run.game].title))
    return list(names.values()), page[-1] if len(ahead) > len(page) else None
