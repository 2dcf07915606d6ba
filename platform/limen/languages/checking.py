"""Checks a language's catalogs, laid over one another as they are served, against the source."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import polib

from limen.languages import loading, wording
from limen.languages.catalog import (
    MODEL_TRANSLATED,
    REVIEW_HEADER,
    REVIEWED,
    Catalog,
    Entry,
    Fault,
    Key,
    plural_forms,
)
from limen.languages.placeholders import breakage
from limen.languages.reading import read
from limen.languages.setup import catalog_paths
from limen.languages.source import Message
from limen.languages.table import Language
from limen.languages.updating import known_plural_rule

WAIVER = "intended"
"""A translator's comment that starts so turns off the checks of an entry's wording."""
# Bosnian and Croatian rightly share many sentences, but not four in five.
COPIED_SHARE = 0.8
LONG_MESSAGE_WORDS = 5
# Many languages borrow some English labels, but none borrows most.
BORROWED_SHARE = 0.5
JUDGED_FROM_MESSAGES = 10


@dataclass
class Findings:
    language: Language
    path: Path
    """Its topmost catalog."""
    shown: dict[Key, Entry] = field(default_factory=dict)
    """The translations that reach a page."""
    faults: list[Fault] = field(default_factory=list)
    fault_of: dict[Key, Fault] = field(default_factory=dict)
    waived: int = 0

    def add(self, key: Key, fault: Fault) -> None:
        self.faults.append(fault)
        self.fault_of.setdefault(key, fault)


def _read_compiled(path: Path) -> Catalog:
    file = polib.mofile(str(path))
    catalog = Catalog(path, file.metadata)
    for found in file:
        texts = list(found.msgstr_plural.values()) or [found.msgstr]
        catalog.entries.append(Entry(found.msgid, found.msgctxt or "", found.msgid_plural, texts))
    return catalog


def _header_faults(catalog: Catalog, language: Language) -> Iterator[Fault]:
    place = catalog.path, catalog.header_line
    if catalog.review_status not in (MODEL_TRANSLATED, REVIEWED):
        yield Fault(*place, "header", f"{REVIEW_HEADER} must be {MODEL_TRANSLATED} or {REVIEWED}")
    rule = known_plural_rule(language)
    if "Plural-Forms" in catalog.header and not catalog.plural_forms:
        yield Fault(*place, "plural", "Plural-Forms is not a rule that works")
    elif rule and catalog.plural_forms and any(entry.english_plural for entry in catalog.entries):
        # Editors write the same rule in other ways, and add forms for fractions and millions.
        used = [
            sorted(filter(None, forms))
            for forms in (catalog.plural_forms, plural_forms(rule) or [])
        ]
        if used[0] != used[1]:
            yield Fault(*place, "plural", f"Plural-Forms for {language.name} is {rule}")


def _judge(findings: Findings, entry: Entry, message: Message, catalog: Catalog) -> None:
    place = catalog.path, entry.line
    if entry.fuzzy:
        reason = "check it against the English, then remove its fuzzy mark"
        findings.add(entry.key, Fault(*place, "fuzzy", reason))
    elif entry.english_plural != message.english_plural:
        reason = "its English plural has changed; run limen update_translations"
        findings.add(entry.key, Fault(*place, "plural", reason))
    elif fault := breakage(entry, catalog):
        findings.add(entry.key, fault)
    elif findings.shown.setdefault(entry.key, entry) is entry:
        english = entry.english_plural or entry.english
        found = (wording.doubt(english, text, findings.language) for text in entry.texts)
        if doubt := next(filter(None, found), None):
            if any(note.lower().startswith(WAIVER) for note in entry.notes):
                findings.waived += 1
            else:
                findings.add(entry.key, Fault(*place, *doubt))


def _untranslated_labels(findings: Findings) -> Iterator[Fault]:
    """One label may be a loan word, so only their share tells."""
    labels = [
        entry
        for entry in findings.shown.values()
        if 0 < len(wording.words(entry.english)) < wording.SENTENCE_WORDS
    ]
    same = [entry for entry in labels if entry.texts[0] == entry.english]
    if len(labels) >= JUDGED_FROM_MESSAGES and len(same) > BORROWED_SHARE * len(labels):
        reason = f"{len(same)} of {len(labels)} short messages are the same as the English"
        yield Fault(findings.path, same[0].line, "english", reason)


def check(language: Language, messages: list[Message]) -> Findings | None:
    """None if it has no catalog."""
    paths = catalog_paths(loading.folders(), language)
    if not paths:
        return None
    findings = Findings(language, paths[0])
    wanted = {message.key: message for message in messages}
    blanks: dict[Key, tuple[Path, int]] = {}
    for path in paths:
        catalog = _read_compiled(path) if path.suffix == ".mo" else read(path)
        findings.faults += [*catalog.faults, *_header_faults(catalog, language)]
        for entry in catalog.entries:
            if entry.obsolete or entry.key not in wanted:
                continue
            if entry.is_blank:
                blanks.setdefault(entry.key, (path, entry.line))
            else:
                _judge(findings, entry, wanted[entry.key], catalog)
    for key, message in wanted.items():
        if key not in findings.shown and key not in findings.fault_of:
            lacks = "no translation" if key in blanks else "no entry that can be read"
            place = blanks.get(key, (findings.path, 1))
            findings.add(key, Fault(*place, "missing", f"{message.english[:60]!r} has {lacks}"))
    findings.faults += _untranslated_labels(findings)
    return findings


def _sentences(findings: Findings) -> set[tuple[Key, str]]:
    return {
        (key, entry.texts[0].casefold())
        for key, entry in findings.shown.items()
        if len(entry.english.split()) >= LONG_MESSAGE_WORDS
    }


def flag_copies(everyone: list[Findings]) -> None:
    """Adds a fault to both of two languages that say nearly everything alike."""
    judged = [(findings, _sentences(findings)) for findings in everyone]
    for findings, own in judged:
        for other, theirs in judged:
            same = len(own & theirs)
            if other is not findings and same >= max(JUDGED_FROM_MESSAGES, COPIED_SHARE * len(own)):
                reason = f"{same} of {len(own)} sentences are the same as in {other.language.name}"
                findings.faults.append(Fault(findings.path, 1, "copy", reason))
