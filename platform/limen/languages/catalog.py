"""What a catalog holds, and what can be wrong with it."""

import gettext
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

REVIEW_HEADER = "X-Review-Status"
REVIEWED = "reviewed"
MODEL_TRANSLATED = "model-translated"
# Every rule in use repeats itself after 100.
_COUNTS = range(200)

Key = tuple[str, str]
"""A message's context, often empty, and its English."""


class Fault(NamedTuple):
    path: Path
    line: int
    kind: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.reason}"


@dataclass
class Entry:
    english: str
    context: str = ""
    english_plural: str = ""
    texts: list[str] = field(default_factory=list)
    """The translation, or one for each plural form."""
    line: int = 1
    fuzzy: bool = False
    obsolete: bool = False
    notes: list[str] = field(default_factory=list)
    """The translator's own comments."""
    previous_english: str = ""

    @property
    def key(self) -> Key:
        return self.context, self.english

    @property
    def is_blank(self) -> bool:
        return not any(text.strip() for text in self.texts)


def plural_forms(rule: str) -> list[list[int]] | None:
    """For each form of a `Plural-Forms` header, the counts that take it. None if it can't work."""
    parts = re.fullmatch(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*", rule)
    if not parts:
        return None
    forms: list[list[int]] = [[] for _ in range(int(parts[1]))]
    try:
        form_of = gettext.c2py(parts[2])
        for count in _COUNTS:
            forms[range(len(forms)).index(form_of(count))].append(count)
    except (ArithmeticError, SyntaxError, ValueError):
        return None
    return forms


@dataclass
class Catalog:
    path: Path
    header: dict[str, str] = field(default_factory=dict)
    header_notes: list[str] = field(default_factory=list)
    header_line: int = 1
    entries: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    """What couldn't be read. It is not among the entries."""

    @cached_property
    def plural_forms(self) -> list[list[int]] | None:
        return plural_forms(self.header.get("Plural-Forms", ""))

    @property
    def review_status(self) -> str:
        return self.header.get(REVIEW_HEADER, "").lower()
