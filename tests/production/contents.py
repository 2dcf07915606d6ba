"""All that a database holds, in a form that is the same on SQLite and on PostgreSQL."""

import json
from datetime import UTC, date, datetime
from uuid import UUID

from django.apps import apps


def _plain(value, field):
    if value is None:
        return None
    if field.get_internal_type() == "JSONField":
        return json.loads(value)
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, UUID):
        return value.hex
    return str(value) if isinstance(value, date) else value


def _column(field):
    is_json = field.get_internal_type() == "JSONField"
    return f'CAST("{field.column}" AS TEXT)' if is_json else f'"{field.column}"'


def contents(site):
    """Each table's rows, by primary key."""
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        fields, table = model._meta.local_concrete_fields, model._meta.db_table
        if not model._meta.proxy:
            rows = site.sql(f"SELECT {', '.join(map(_column, fields))} FROM {table}")
            plain = [list(map(_plain, row, fields)) for row in rows]
            tables[table] = {row[fields.index(model._meta.pk)]: row for row in plain}
    return tables
