"""A run as the admin's templates get it."""

from functools import cached_property

from limen.languages.numbers import number
from limen.languages.table import LANGUAGES
from limen.moderation.flag_meanings import Meaning, meanings
from limen.runs import registry
from limen.runs.models import Run


class ShownRun:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.game = registry.installed().get(run.game)
        self.short_id = run.id.hex[:8]

    @cached_property
    def is_sealed(self) -> bool:
        """Only its game can say that a run is not."""
        return self.game is None or self.game.is_sealed(self.run)

    @property
    def figure(self) -> str:
        if self.game is None:
            return ""
        if self.is_sealed:
            return "Sealed"
        try:
            figure = self.game.figure(self.run)
        except (LookupError, TypeError, ValueError):
            return "Unreadable"  # a damaged result must not take the whole list with it
        if figure is None:
            return ""
        return f"{number(figure, self.game.figure_decimals)} {self.game.figure_unit}"

    @property
    def flags(self) -> list[Meaning]:
        return meanings(self.run.flags)

    @property
    def language(self) -> str:
        code = self.run.language
        return LANGUAGES[code].name if code in LANGUAGES else code
