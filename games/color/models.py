import datetime

from django.core.exceptions import ValidationError
from django.db import models

from games.recall import daily


def not_begun(day: datetime.date) -> None:
    if day <= daily.today():
        raise ValidationError(
            f"{day} has begun in UTC, so people may have played it. "
            f"Choose {daily.today() + datetime.timedelta(days=1)} or later."
        )


class Palette(models.Model):
    """Five colors that take the place of a day's drawn ones."""

    date = models.DateField(
        unique=True,
        validators=[not_begun],
        help_text="In UTC. Once the day begins, its palette can't be changed or deleted.",
        error_messages={"unique": "That date has a palette already. Change that one instead."},
    )
    difficulty = models.CharField(
        max_length=20,
        blank=True,
        choices=[("", "Easy and hard"), ("easy", "Easy only"), ("hard", "Hard only")],
        help_text="With both, whoever plays one has seen the colors of the other.",
    )
    note = models.CharField(max_length=100, blank=True, help_text="Only admins see it.")
    colors = models.JSONField(help_text="Five of {h, s, b}, in the order of the rounds.")

    class Meta:
        ordering = ["-date"]
        verbose_name = "daily palette"

    def __str__(self) -> str:
        return f"Palette for {self.date}"

    @property
    def has_begun(self) -> bool:
        return self.date <= daily.today()
