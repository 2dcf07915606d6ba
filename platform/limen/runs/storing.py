"""A submit's SQL, written out: the ORM takes longer to build it than the database to run it."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from pydantic_core import to_json

from limen.runs.changes import NextChange
from limen.runs.flags import MANY_RUNS, MANY_RUNS_WINDOW_H
from limen.runs.models import Run

_COUNT_RECENT = f"""SELECT COUNT(*) FROM (
    SELECT 1 FROM runs_run WHERE address_hash = %s AND created_at > %s LIMIT {MANY_RUNS}
) AS recent"""
_FIND = "SELECT * FROM runs_run WHERE id = %s"
# For these kinds of field, a value of this type needs no preparing.
_READY: dict[type, type] = {
    models.CharField: str,
    models.FloatField: float,
    models.BigIntegerField: int,
    models.PositiveSmallIntegerField: int,
}


def stored_run(run_id: UUID) -> Run | None:
    key = Run._meta.pk.get_db_prep_value(run_id, connections["default"])
    return next(iter(Run.objects.raw(_FIND, [key])), None)


def recent_runs_from_address(run: Run) -> int:
    """Counts no further than the flag needs."""
    database = connections["default"]
    since = run.created_at - timedelta(hours=MANY_RUNS_WINDOW_H)
    with database.cursor() as cursor:
        cursor.execute(
            _COUNT_RECENT, [run.address_hash, database.ops.adapt_datetimefield_value(since)]
        )
        return int(cursor.fetchone()[0])


def _prepared(field: models.Field[Any, Any], value: Any, database: BaseDatabaseWrapper) -> Any:
    if type(value) is _READY.get(type(field)):
        return value
    if type(field) is models.JSONField and type(value) is dict and field.encoder is None:
        return to_json(value).decode()  # shorter than the standard library's, and quicker
    return field.get_db_prep_save(value, database)


class Insert:
    """A row's INSERT, built beforehand so that the write lock is held for less time.

    It doesn't call `save`, and doesn't tell the row an id that the database draws.
    """

    def __init__(self, row: models.Model) -> None:
        self.row, database, table = row, connections["default"], row._meta
        places, self.values = {}, []
        for field in table.concrete_fields:
            value = getattr(row, field.attname)
            if isinstance(value, NextChange):
                places[f'"{field.column}"'] = value.SQL[database.vendor]
            elif field is not table.auto_field:
                places[f'"{field.column}"'] = "%s"
                self.values.append(_prepared(field, value, database))
        self.sql = (
            f'INSERT INTO "{table.db_table}" ({", ".join(places)}) '
            f'VALUES ({", ".join(places.values())}) ON CONFLICT ("{table.pk.column}") DO NOTHING'
        )

    def if_new(self) -> bool:
        """False if its primary key is taken. That is no error, so it needs no savepoint."""
        with connections["default"].cursor() as cursor:
            cursor.execute(self.sql, self.values)
            self.row._state.adding, self.row._state.db = False, "default"
            return bool(cursor.rowcount)


def insert_if_new(row: models.Model) -> bool:
    return Insert(row).if_new()
