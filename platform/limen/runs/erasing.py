from django.db import transaction
from django.utils import timezone

from limen.runs import registry
from limen.runs.models import Run, Status

# The marker: enough to refuse the ticket, and to tell the run's partner that it is gone.
MARKER_FIELDS = ("id", "status", "change_number", "created_at", "partner")


@transaction.atomic
def erase(run: Run) -> None:
    """Blanks every other field, so that one added later is erased too. The date becomes today's."""
    if game := registry.installed().get(run.game):
        game.forget(run)
    blanks = {
        field.name: field.get_default()
        for field in Run._meta.fields
        if field.name not in MARKER_FIELDS
    }
    run.change(**blanks, status=Status.ERASED, created_at=timezone.now())
