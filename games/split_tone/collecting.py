"""Takes answers while an experiment is open, and none once its reveal has begun."""

from datetime import datetime

from django.db import connection

from games.split_tone.models import Answer, Experiment, Standing
from limen.runs.models import Run
from limen.runs.problems import Problem, not_found
from limen.runs.storing import insert_if_new

GATE_LOCK = 0x4C494D35

# Written out, since every answer runs it twice, once while holding SQLite's write lock.
_UNREAD = ("generator", "timing", "rules")
_COLUMNS = [f'"{each.column}"' for each in Experiment._meta.fields if each.name not in _UNREAD]
_FIND = f"SELECT {', '.join(_COLUMNS)} FROM {Experiment._meta.db_table} WHERE slug = %s"


def find_experiment(slug: str) -> Experiment:
    experiment = next(iter(Experiment.objects.raw(_FIND, [slug])), None)
    if experiment is None:
        raise not_found(f"There is no experiment {slug[:50]!r}.")
    return experiment


def require_open(experiment: Experiment, moment: datetime) -> None:
    if not experiment.accepts_at(moment):
        detail = f"The experiment {experiment.slug} takes no more answers."
        raise Problem(409, "experiment_closed", detail)


def hold_gate(slug: str, *, alone: bool) -> None:
    """Until this transaction ends. Answers share the gate; the reveal waits to have it alone.

    SQLite has one writer at a time anyway. On PostgreSQL a lock on the experiment's row would
    let a stream of answers keep the reveal waiting, where an advisory lock takes them in turn.
    """
    if connection.vendor == "postgresql":
        lock = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {lock}(%s, hashtext(%s))", [GATE_LOCK, slug])


def admit(run: Run) -> None:
    slug = run.terms["experiment"]
    hold_gate(slug, alone=False)
    experiment = find_experiment(slug)
    require_open(experiment, run.created_at)
    insert_if_new(Answer(stamp=run.result["stamp"], experiment_id=experiment.pk, run_id=run.id))


def forget(run: Run) -> None:
    """The stamp stays, so the public list never shrinks. Without its salt it says nothing."""
    Answer.objects.filter(run=run).update(run=None, standing=Standing.ERASED)
