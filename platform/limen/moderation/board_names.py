"""The names that the public can see on boards now, newest first."""

from dataclasses import dataclass, field
from uuid import UUID

from limen.moderation.paging import Place, places
from limen.runs import registry
from limen.runs.contract import Game
from limen.runs.models import Run, Status

RUNS_TO_A_PAGE = 80  # their ids must fit in one request line


@dataclass
class BoardName:
    name: str
    newest_run: UUID
    games: list[Game] = field(default_factory=list)


def board_names(sought_key: str, after: Place | None) -> tuple[list[BoardName], Place | None]:
    """A page of names, and where the next begins if there is one."""
    found: list[tuple[Place, Game]] = []
    for game in registry.installed().values():
        named = game.runs_on_boards().filter(status=Status.VISIBLE, name_key__contains=sought_key)
        ahead = places(named.exclude(name_key=""), RUNS_TO_A_PAGE + 1, after)
        found += [(place, game) for place in ahead]
    found.sort(key=lambda pair: pair[0], reverse=True)
    page = found[:RUNS_TO_A_PAGE]
    ids = [place.id for place, _ in page]
    name_of = dict(Run.objects.filter(id__in=ids).values_list("id", "name"))
    names: dict[str, BoardName] = {}
    for place, game in page:
        entry = names.setdefault(name_of[place.id], BoardName(name_of[place.id], place.id))
        if game not in entry.games:
            entry.games.append(game)
    return list(names.values()), page[-1][0] if len(found) > len(page) else None
