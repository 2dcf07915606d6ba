"""What a moderator does to runs and names. Each change and its history entry commit together."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.db import transaction
from django.db.models import Model, QuerySet

from limen.moderation.paging import batches
from limen.moderation.scrubbing import scrubbed
from limen.runs import erasing
from limen.runs.folding import name_key, readings
from limen.runs.models import BlockedName, Run, Status

VERBS = {Status.HIDDEN: "Hidden", Status.VISIBLE: "Restored"}


def record(user: Any, objects: Iterable[Model], message: str, kind: int = CHANGE) -> None:
    LogEntry.objects.log_actions(user.pk, list(objects), kind, message)


@transaction.atomic
def _change(user: Any, ids: list[UUID], message: str, **values: str) -> int:
    # Read again under lock: another moderator may have got there first.
    due = Run.objects.filter(id__in=ids).exclude(**values).only("id").select_for_update()
    changed = [run for run in due.order_by("id") if run.change(**values)]
    record(user, changed, message)
    return len(changed)


def movable(runs: QuerySet[Run], status: Status) -> QuerySet[Run]:
    """Those that are not in this status yet, and not erased."""
    return runs.filter(status=Status.VISIBLE if status == Status.HIDDEN else Status.HIDDEN)


def set_status(user: Any, runs: QuerySet[Run], status: Status, reason: str, most: int) -> int:
    """Hides or restores runs, and stops once it has done `most`. Gives how many it changed."""
    message = f"{VERBS[status]}: {scrubbed(reason, runs)}"
    done = 0
    for ids in batches(movable(runs, status)):
        done += _change(user, ids, message, status=status)
        if done >= most:
            break
    return done


@transaction.atomic
def erase(user: Any, run: Run) -> None:
    erasing.erase(run)
    # A reason is free text about the run, and may say who played it.
    for verb in VERBS.values():
        history(run).filter(change_message__startswith=f"{verb}:").update(change_message=verb)
    record(user, [run], "Erased")


def history(run: Run) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(
        content_type__app_label="runs", content_type__model="run", object_id=str(run.id)
    )


def block(user: Any, name: str) -> int:
    """Blocks a name, then clears it from every run that has it. Gives how many did."""
    spellings = {name_key(each): each for each in readings(name)}
    with transaction.atomic():
        for key, spelling in spellings.items():
            blocked, is_new = BlockedName.objects.get_or_create(
                key=key, defaults={"name": spelling}
            )
            if is_new:
                record(user, [blocked], "Blocked", ADDITION)
    holders = Run.objects.filter(name_key__in=spellings)
    return sum(_change(user, ids, "Name cleared", name="") for ids in batches(holders))


@transaction.atomic
def lift(user: Any, blocked: BlockedName) -> None:
    record(user, [blocked], "Lifted", DELETION)
    blocked.delete()
