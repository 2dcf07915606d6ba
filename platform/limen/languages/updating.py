"""Brings a catalog up to date with the source, losing no translation."""

from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import polib
from babel.messages.plurals import PLURALS

from limen.languages.catalog import (
    MODEL_TRANSLATED,
    REVIEW_HEADER,
    Catalog,
    Entry,
    plural_forms,
)
from limen.languages.compiling import as_polib
from limen.languages.files import write_atomically
from limen.languages.placeholders import PLACEHOLDER
from limen.languages.source import Message
from limen.languages.table import Language

# How alike a reworded message and its old English must be, from 0 to 1.
REWORDING_LIKENESS = 0.7


def known_plural_rule(language: Language) -> str | None:
    """Babel has none for `rw`, `tg`, `tt` or `ht`."""
    rule = PLURALS.get(language.code.partition("-")[0])
    return f"nplurals={rule[0]}; plural={rule[1]};" if rule else None


def _header(old: dict[str, str], language: Language) -> dict[str, str]:
    """With no date, which would change every catalog at each update."""
    header = {
        "Project-Id-Version": "Limen",
        "Language-Team": language.name,
        REVIEW_HEADER: MODEL_TRANSLATED,
        **old,
        "Language": language.locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    if not plural_forms(header.get("Plural-Forms", "")):
        header["Plural-Forms"] = known_plural_rule(language) or "nplurals=2; plural=(n != 1);"
    return header


def _draft(message: Message, unused: list[Entry]) -> Entry:
    """A reworded message starts from its old translation, marked fuzzy so that it isn't shown."""
    older = {entry.english: entry for entry in unused if not entry.obsolete}
    if not (alike := get_close_matches(message.english, older, 1, REWORDING_LIKENESS)):
        return Entry(message.english)
    old = older[alike[0]]
    unused.remove(old)
    return replace(old, fuzzy=True, previous_english=old.previous_english or old.english)


def _written(entry: Entry, texts: list[str]) -> polib.POEntry:
    written = as_polib(entry, texts)
    written.tcomment = "\n".join(entry.notes)
    if entry.fuzzy:
        written.flags.append("fuzzy")
        written.previous_msgid = entry.previous_english or None
    return written


def _current(message: Message, old: Entry, form_count: int) -> polib.POEntry:
    entry = replace(
        old,
        context=message.context,
        english=message.english,
        english_plural=message.english_plural,
        fuzzy=old.fuzzy or (old.english_plural != message.english_plural and not old.is_blank),
    )
    written = _written(entry, old.texts + [""] * (form_count - len(old.texts)))
    written.comment = "\n".join(message.comments)
    written.occurrences = [(message.app, "")] if message.app else []
    if any(found.startswith("%") for found in PLACEHOLDER.findall(message.english)):
        written.flags.append("python-format")
    return written


def updated(
    catalog: Catalog, language: Language, messages: list[Message], *, keep_unused: bool = True
) -> polib.POFile:
    file = polib.POFile(wrapwidth=0)
    file.header = "\n".join(catalog.header_notes).strip() or f"Limen in {language.name}."
    file.metadata = _header(catalog.header, language)
    form_count = len(plural_forms(file.metadata["Plural-Forms"]) or ())
    in_use_last = sorted(catalog.entries, key=lambda entry: not entry.obsolete)
    entries = {entry.key: entry for entry in in_use_last}
    kept = {message.key: entries.pop(message.key, None) for message in messages}
    unused = [entry for entry in entries.values() if not entry.is_blank]
    for message in messages:
        old = kept[message.key]
        if not old or old.obsolete or old.english_plural != message.english_plural:
            file.metadata[REVIEW_HEADER] = MODEL_TRANSLATED
        file.append(_current(message, old or _draft(message, unused), form_count))
    for entry in unused if keep_unused else []:
        file.append(_written(entry, entry.texts))
        file[-1].obsolete = True
    return file


def save(file: polib.POFile, path: Path) -> bool:
    """False if the file already said the same."""
    data = str(file).encode()
    if path.exists() and path.read_bytes() == data:
        return False
    write_atomically(path.resolve(), data)
    return True
