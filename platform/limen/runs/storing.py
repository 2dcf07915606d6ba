"""A submit's SQL, written out: the ORM takes longer to build it than the database to run it."""

from datetime import timedelta

from django.db import connections, models

from limen.runs.changes import NextChange
from limen.runs.flags import MANY_RUNS, MANY_RUNS_WINDOW_H
from limen.runs.models import Run
from limen.runs.turns import turn_to_write

_COUNT_RECENT = f"""SELECT COUNT(*) FROM (
    SELECT 1 FROM runs_run WHERE address_hash = %s AND created_at > %s LIMIT {MANY_RUNS}
) AS recent"""


def recent_runs_from_address(run: Run) -> int:
    """Counts no further than the flag needs."""
    database = connections["default"]
    since = run.created_at - timedelta(hours=MANY_RUNS_WINDOW_H)
    with database.cursor() as cursor:
        cursor.execute(
            _COUNT_RECENT, [run.address_hash, database.ops.adapt_datetimefield_value(since)]
        )
        return int(cursor.fetchone()[0])


class Insert:
    """A row's INSERT, built beforehand so that the write lock is held for less time.

    It doesn't call `save`, and doesn't tell the row an id that the database draws.
    """

    def __init__(self, row: models.Model) -> None:
        self.row, self.database, table = row, connections["default"], row._meta
        places, self.values = {}, []
        for field in table.concrete_fields:
            value = getattr(row, field.attname)
            if isinstance(value, NextChange):
                places[f'"{field.column}"'] = value.SQL[self.database.vendor]
            elif field is not table.auto_field:
                places[f'"{field.column}"'] = "%s"
                self.values.append(field.get_db_prep_save(value, self.database))
        self.sql = (
            f'INSERT INTO "{table.db_table}" ({", ".join(places)}) '
            f'VALUES ({", ".join(places.values())}) ON CONFLICT ("{table.pk.column}") DO NOTHING'
        )

    def if_new(self) -> bool:
        """False if its primary key is taken. That is no error, so it needs no savepoint."""
        with self.database.cursor() as cursor, turn_to_write():
            cursor.execute(self.sql, self.values)
            self.row._state.adding, self.row._state.db = False, self.database.alias
            return bool(cursor.rowcount)


def insert_if_new(row: models.Model) -> bool:
    return Insert(row).if_new()
