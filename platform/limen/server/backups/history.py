"""The tables as a list of applied migrations left them, whatever the code has become since."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

Model = type[models.Model]
Migration = tuple[str, str]


def known_migrations() -> set[Migration]:
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *(name for migration in on_disk.values() for name in migration.replaces)}


def _graph_of(migrations: Iterable[Migration]) -> tuple[MigrationLoader, list[Migration]]:
    """A squashed migration stands for those that it replaced, unless only some were applied."""
    applied, loader = set(migrations), MigrationLoader(None)
    squashes = {name: set(squash.replaces) for name, squash in loader.replacements.items()}
    if any(replaced & applied and replaced - applied for replaced in squashes.values()):
        loader = MigrationLoader(None, replace_migrations=False)
    else:
        applied |= {name for name, replaced in squashes.items() if replaced <= applied}
    return loader, sorted(applied.intersection(loader.graph.nodes))


def models_after(migrations: Iterable[Migration]) -> dict[str, Model]:
    loader, applied = _graph_of(migrations)
    return {
        model._meta.label_lower: model
        for model in loader.project_state(applied).apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def _settle(*progress: Any) -> None:
    """PostgreSQL alters no table while checks of its foreign keys are pending."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def build_tables(migrations: Iterable[Migration]) -> None:
    """In a database that has none."""
    executor = MigrationExecutor(connection, _settle)
    executor.loader, applied = _graph_of(migrations)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(
        applied, [step for step in whole if (step[0].app_label, step[0].name) in applied]
    )
