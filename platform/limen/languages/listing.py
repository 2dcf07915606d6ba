"""A language's messages as the preview lists them."""

from functools import cache
from typing import NamedTuple

from limen.languages import source
from limen.languages.catalog import Fault
from limen.languages.checking import check
from limen.languages.quotes import curled
from limen.languages.table import ENGLISH, Language


class Row(NamedTuple):
    message: source.Message
    texts: list[str]
    """Empty where players see the English."""
    fault: Fault | None


class Listing(NamedTuple):
    rows: list[Row]
    translated_count: int
    other_faults: list[Fault]
    """Those that belong to no one message."""


_messages = cache(source.messages)


def listing(language: Language) -> Listing:
    findings = check(language, _messages()) if language.code != ENGLISH else None
    if not findings:
        rows = [Row(message, [message.english], None) for message in _messages()]
        return Listing(rows, len(rows), [])
    rows = []
    for message in _messages():
        entry = findings.shown.get(message.key)
        texts = [curled(text, language.locale) for text in entry.texts] if entry else []
        rows.append(Row(message, texts, findings.fault_of.get(message.key)))
    others = set(findings.faults) - set(findings.fault_of.values())
    return Listing(rows, len(findings.shown), sorted(others))
