"""From a .po file to the bytes of a .mo. The wheel's build uses this, so it needs only polib."""

from pathlib import Path

import polib

from limen.languages.catalog import REVIEW_HEADER, Entry, Fault
from limen.languages.placeholders import breakage
from limen.languages.quotes import curled
from limen.languages.reading import read


def as_polib(entry: Entry, texts: list[str]) -> polib.POEntry:
    made = polib.POEntry(msgctxt=entry.context or None, msgid=entry.english)
    if entry.english_plural:
        made.msgid_plural, made.msgstr_plural = entry.english_plural, dict(enumerate(texts))
    else:
        made.msgstr = texts[0]
    return made


def compile_catalog(path: Path) -> tuple[bytes, list[Fault]]:
    """A broken entry is left out, so that its English shows."""
    catalog = read(path)
    locale = path.parent.parent.name
    faults = list(catalog.faults)
    compiled = polib.POFile()
    compiled.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        REVIEW_HEADER: catalog.review_status,
    }
    if catalog.plural_forms:
        compiled.metadata["Plural-Forms"] = "".join(catalog.header["Plural-Forms"].split())
    for entry in catalog.entries:
        if entry.obsolete or entry.fuzzy or entry.is_blank:
            continue
        if fault := breakage(entry, catalog):
            faults.append(fault)
        else:
            compiled.append(as_polib(entry, [curled(text, locale) for text in entry.texts]))
    return compiled.to_binary(), sorted(faults)
