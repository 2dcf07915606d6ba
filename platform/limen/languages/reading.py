"""Reads a .po file however an editor saved it, and loses only the entries that are broken.

polib gives up on the whole file at its first fault, and takes a string that lacks its closing
quote to be one letter shorter.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from limen.languages.catalog import Catalog, Entry, Fault, Key

_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr\[\d\]|msgstr)(?![\w\[])\s*(.*)")
_STRING = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "'": "'", "\\": "\\"}


def _decode(data: bytes) -> str:
    # Notepad converts a file without changing the charset that its header names.
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    declared = re.search(rb"charset=([\w-]+)", data)
    for encoding in ("utf-8", declared[1].decode() if declared else "utf-8"):
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError):
            continue
    return data.decode("utf-8", "replace")


def _unescape(match: re.Match[str]) -> str:
    if match[1] not in _ESCAPES:
        raise ValueError(f"{match[0]} is not an escape; write a backslash as \\\\")
    return _ESCAPES[match[1]]


def _string(source: str) -> str:
    if "\ufffd" in source:
        raise ValueError("this line is not in UTF-8; save the file as UTF-8")
    if not (match := _STRING.fullmatch(source)):
        raise ValueError('a text goes between two straight quotes ("), and one inside it is \\"')
    return re.sub(r"\\(.)", _unescape, match[1]) if "\\" in source else match[1]


@dataclass
class _Block:
    """The lines of one entry."""

    fields: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    line: int = 0
    """That of its translation, or of its first fault."""
    fault: str = ""
    obsolete: bool = False
    has_translation: bool = False

    def ends_before(self, line: str, keyword: str, after_gap: bool) -> bool:
        if keyword in ("msgctxt", "msgid") and self.fields.keys() - {"msgctxt"}:
            return True
        if after_gap and self.fault:
            return True
        goes_on = line.startswith(('"', "msgstr["))
        return self.has_translation and not goes_on and (after_gap or line.startswith("#"))

    def add(self, number: int, keyword: str, source: str) -> None:
        if not (self.fault or self.has_translation):
            self.line = number
        try:
            if keyword in self.fields:
                raise ValueError(f"this entry already has its {keyword}")
            if keyword:
                self.fields[keyword] = ""
                self.has_translation |= keyword.startswith("msgstr")
            elif not (self.fields and source.startswith('"')):
                raise ValueError("a line starts with msgid, msgstr, msgctxt, a quote or #")
            self.fields[next(reversed(self.fields))] += _string(source)
        except ValueError as error:
            if not self.fault:
                self.fault, self.line = str(error), number

    def entry(self) -> Entry:
        if self.fault:
            raise ValueError(self.fault)
        names = [name for name in self.fields if name.startswith("msgstr")]
        if "msgid" not in self.fields or not names:
            raise ValueError("an entry needs both a msgid and a msgstr")
        if "msgid_plural" not in self.fields and names != ["msgstr"]:
            raise ValueError("only an entry with a msgid_plural has numbered forms")
        if "msgid_plural" in self.fields and names != [f"msgstr[{n}]" for n in range(len(names))]:
            raise ValueError("plural forms are numbered msgstr[0], msgstr[1] and so on")
        previous = "".join(line for line in self.comments if line.startswith("#|"))
        return Entry(
            english=self.fields["msgid"],
            context=self.fields.get("msgctxt", ""),
            english_plural=self.fields.get("msgid_plural", ""),
            texts=[self.fields[name] for name in names],
            line=self.line,
            fuzzy=any(line.startswith("#,") and "fuzzy" in line for line in self.comments),
            obsolete=self.obsolete,
            notes=[line[1:].strip() for line in self.comments if line[1:2] not in set(".:,|")],
            previous_english=_previous_english(previous),
        )


def _previous_english(comments: str) -> str:
    strings = _STRING.findall(comments.partition(" msgid ")[2].partition(" msgid_plural ")[0])
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), "".join(strings))


def _blocks(text: str) -> Iterator[_Block]:
    block, after_gap = _Block(), False
    # Not splitlines, which also breaks at characters that a translation may hold.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, raw_line in enumerate(lines, 1):
        line = raw_line.strip().strip("\ufeff\x1a")
        if obsolete := line.startswith("#~"):
            line = f"#{line[2:]}" if line.startswith("#~|") else line[2:].strip()
        if not line:
            after_gap = True
            continue
        match = _KEYWORD.match(line)
        keyword, source = match.groups() if match else ("", line)
        if block.ends_before(line, keyword, after_gap):
            yield block
            block = _Block()
        after_gap = False
        if line.startswith("#"):
            block.comments.append(line)
        else:
            block.obsolete |= obsolete
            block.add(number, keyword, source)
    if block.line:
        yield block


def _header(text: str) -> dict[str, str]:
    fields = (line.partition(":") for line in text.split("\n") if line.strip())
    return {name.strip(): value.strip() for name, _, value in fields}


def read(path: Path) -> Catalog:
    catalog = Catalog(path)
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        catalog.faults.append(Fault(path, 1, "syntax", f"it can't be read: {error.strerror}"))
        return catalog
    lines: dict[Key, int] = {}
    for block in _blocks(text):
        try:
            entry = block.entry()
            if not entry.obsolete and lines.setdefault(entry.key, entry.line) != entry.line:
                raise ValueError(f"line {lines[entry.key]} already translates this message")
        except ValueError as error:
            if not block.obsolete:
                catalog.faults.append(Fault(path, block.line, "syntax", str(error)))
            continue
        if entry.english:
            catalog.entries.append(entry)
        elif not (entry.context or entry.obsolete):
            catalog.header, catalog.header_notes = _header(entry.texts[0]), entry.notes
            catalog.header_line = entry.line
    return catalog
