from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import translation

from limen.runs.changes import NextChange
from limen.runs.flags import Flag
from limen.runs.tickets import Ticket


class Status(models.TextChoices):
    VISIBLE = "visible"
    HIDDEN = "hidden"
    ERASED = "erased"


class RunQuerySet(models.QuerySet["Run"]):
    def visible(self) -> "RunQuerySet":
        return self.filter(status=Status.VISIBLE)


class Run(models.Model):
    """One scored log, with all that is needed to score it again.

    Rows are never deleted. An erased run stays as a marker, so that its ticket can't be used
    again and partners learn that it is gone.
    """

    id = models.UUIDField(primary_key=True, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.VISIBLE)
    change_number = models.BigIntegerField(unique=True)
    created_at = models.DateTimeField(db_index=True, help_text="When the log was received.")

    # From the ticket.
    game = models.CharField(max_length=40, blank=True)
    rules_version = models.PositiveSmallIntegerField(default=0)
    mode = models.CharField(max_length=20, blank=True)
    difficulty = models.CharField(max_length=20, blank=True)
    language = models.CharField(max_length=20, blank=True)
    seed = models.BigIntegerField(default=0)
    terms = models.JSONField(default=dict)
    secret = models.CharField(max_length=64, blank=True)
    partner = models.CharField(max_length=50, blank=True)
    ref = models.CharField(max_length=200, blank=True)
    duration_s = models.FloatField(default=0, help_text="From the ticket to the log.")

    # From the player.
    log = models.JSONField(default=dict)
    log_hash = models.CharField(max_length=64, blank=True)
    name = models.CharField(max_length=200, blank=True)
    visitor_id = models.CharField(max_length=128, blank=True)
    client = models.JSONField(default=dict)
    address_hash = models.CharField(max_length=32, blank=True)

    # From the server.
    result = models.JSONField(default=dict)
    flags = models.PositiveSmallIntegerField(default=0)

    objects = RunQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["address_hash", "created_at"], name="run_address")]

    def __str__(self) -> str:
        """The admin's history keeps this, so it holds no name or ref."""
        return str(self.id)

    def get_absolute_url(self) -> str:
        with translation.override(self.language):
            return reverse("report", args=[self.id])

    @property
    def flag_names(self) -> list[str]:
        return [str(flag.name) for flag in Flag(self.flags)]

    @property
    def ticket(self) -> Ticket:
        return Ticket(
            nonce=self.id.hex,
            issued_at_s=(self.created_at - timedelta(seconds=self.duration_s)).timestamp(),
            game=self.game,
            rules_version=self.rules_version,
            mode=self.mode,
            difficulty=self.difficulty or None,
            seed=self.seed,
            language=self.language,
            partner=self.partner or None,
            ref=self.ref or None,
            terms=self.terms,
            secret=self.secret,
        )

    def change(self, **values: Any) -> bool:
        """The one way to alter a stored run, since it numbers the change.

        An erased run stays as it is, and gives False.
        """
        kept = Run.objects.filter(id=self.id).exclude(status=Status.ERASED)
        if not kept.update(**values, change_number=NextChange()):
            return False
        for name, value in values.items():
            setattr(self, name, value)
        return True
