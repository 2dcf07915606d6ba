"""A page of the change feed: each run whose last change lies past a cursor."""

from operator import attrgetter
from typing import NamedTuple

from limen.partners.cursors import read_cursor, write_cursor
from limen.partners.filters import within_reach
from limen.partners.models import Partner
from limen.runs.changes import settled_change
from limen.runs.models import Run, RunQuerySet


class Page(NamedTuple):
    runs: list[Run]
    cursor: str
    has_more: bool


def next_page(partner: Partner, chosen: RunQuerySet, cursor: str, limit: int) -> Page:
    """Needs no transaction: a run that changes meanwhile moves past `settled`, to a later page."""
    settled = settled_change()
    after = read_cursor(partner, cursor, settled)
    # No filter applies to these, since an erased run no longer has a game, a ref or its date.
    removed = within_reach(partner).removed()
    runs: list[Run] = []
    for source in (chosen.defer("log"), removed.only("status", "change_number")):
        changed = source.filter(change_number__gt=after, change_number__lte=settled)
        runs += changed.order_by("change_number")[: limit + 1]
    runs.sort(key=attrgetter("change_number"))
    has_more = len(runs) > limit
    reached = runs[limit - 1].change_number if has_more else settled
    return Page(runs[:limit], write_cursor(partner, reached), has_more)
