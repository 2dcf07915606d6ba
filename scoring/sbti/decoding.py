"""From the bytes of a pack to JSON, keeping what a plain parse would silently lose."""

import json
import re
from collections import Counter
from dataclasses import dataclass

from scoring.sbti.problems import BrokenPack, PackProblem

MAX_PACK_BYTES = 5_000_000
MAX_DEPTH = 64  # a pack needs 6, and Python's parser runs out of stack near 1,000

# The closing quote is optional, so that an unclosed string is scanned only once.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Number:
    """As it was written, since version 1.10 is not 1.1, and `1e400` must not overflow."""

    literal: str


class Members(dict[str, object]):
    """A JSON object that remembers which keys it was given more than once."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(self) < len(pairs) else {}
        self.repeated = {key for key, count in counts.items() if count > 1}


def decode(data: bytes) -> object:
    if len(data) > MAX_PACK_BYTES:
        detail = f"is over 5 MB ({MAX_PACK_BYTES:,} bytes), the most that a pack may be"
        raise BrokenPack([PackProblem(detail)])
    text = _text(data)
    if not text.strip():
        raise BrokenPack([PackProblem("is empty")])
    _refuse_deep_nesting(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=Members,
            parse_int=Number,
            parse_float=Number,
            parse_constant=Number,
        )
    except json.JSONDecodeError as error:
        raise _broken_after(text[: error.pos], f"not valid JSON: {_cause(error)}") from None


def _text(data: bytes) -> str:
    try:
        return _tidied(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        before = _tidied(error.object[: error.start].decode(error.encoding, "replace"))
        detail = (
            f"the byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}; "
            "save the file as UTF-8"
        )
        raise _broken_after(before, detail) from None


def _tidied(text: str) -> str:
    """With one kind of line end, lines are counted as an editor counts them."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise _broken_after(text[: token.start()], f"nested more than {MAX_DEPTH} levels deep")


def _cause(error: json.JSONDecodeError) -> str:
    """The parser says what it expected; people need to hear what they typed."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not rest.strip():
        return "the file ends too soon"
    if rest.startswith(("//", "/*", "#")):
        return 'it has no comments; use a "comment" key'
    if rest.startswith("```"):
        return "remove the lines of backticks around it"
    if not before:
        return "a pack starts with {"
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "remove the comma before this bracket"
    if rest.startswith(tuple("'‘’“”„")):
        return 'use straight double quotes (")'
    if not rest[0].isprintable():
        return f"the invisible character U+{ord(rest[0]):04X} can't stand here"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _broken_after(before: str, detail: str) -> BrokenPack:
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return BrokenPack([PackProblem(detail, line=line, column=column)])
