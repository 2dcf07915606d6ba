"""A place in a pack's JSON, which reads its value or notes why it can't.

Reading goes on after a fault, with None for what was unreadable, so that one pass finds them all.
"""

import re
import unicodedata
from dataclasses import dataclass, replace

from scoring.sbti.decoding import Members, Number
from scoring.sbti.pack import PackText
from scoring.sbti.problems import PackProblem, pointer_to, printable, quoted

MAX_ENTRIES = 500
MAX_NAME_CHARACTERS = 64

_UNREADABLE = object()  # stands for a value whose problem has been noted already
_WHOLE = re.compile(r"([-+]?[0-9]{1,9})(?:\.0+)?")
_DECIMAL = re.compile(r"-?[0-9.]+")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,4}")
_REMARK = re.compile(r"comment|[_$#/].*")


@dataclass(frozen=True)
class Node:
    value: object
    problems: list[PackProblem]
    pointer: str = ""
    subject: str = ""

    def fault(self, detail: str) -> None:
        self.problems.append(PackProblem(detail, self.pointer, self.subject))

    def expected(self, kind: str) -> None:
        if self.value is not _UNREADABLE:
            self.fault(f"must be {kind}, not {_described(self.value)}")

    def as_object(self) -> "Node":
        if isinstance(self.value, Members):
            return self
        self.expected("an object")
        return replace(self, value=_UNREADABLE)

    def members(self) -> Members:
        return self.value if isinstance(self.value, Members) else Members([])

    def at(self, key: str) -> "Node":
        """The place of a member, with no check that it is there."""
        value = self.members().get(key, _UNREADABLE)
        return Node(value, self.problems, pointer_to(self.pointer, key), self.subject)

    def member(self, key: str) -> "Node":
        members, node = self.members(), self.at(key)
        if key in members.repeated:
            node.fault("this key is given more than once")
        elif key not in members and isinstance(self.value, Members):
            near = self._misspelling(key)
            node.fault(f"is missing; rename {quoted(near)} to it" if near else "is missing")
        return node

    def optional(self, key: str) -> "Node | None":
        """`show_if` is not passed over as an unknown key: the pack would score differently."""
        members = self.members()
        if key not in members:
            return self.member(key) if self._misspelling(key) else None
        node = self.member(key)
        return None if node.value is None else node

    def _misspelling(self, key: str) -> str | None:
        folded = key.lower()
        return next((k for k in self.members() if re.sub("[-_ ]", "", k).lower() == folded), None)

    def entries(self, most: int = MAX_ENTRIES) -> "list[Node] | None":
        """The objects in a list."""
        if not isinstance(self.value, list):
            self.expected("a list")
            return None
        if len(self.value) > most:
            self.fault(f"has {len(self.value):,} entries, and may have at most {most}")
        return [
            replace(self, value=entry, pointer=f"{self.pointer}/{index}").as_object()
            for index, entry in enumerate(self.value[:MAX_ENTRIES])
        ]

    def named_by(self, key: str) -> "tuple[str | None, Node]":
        """An entry's id or code, and the entry with that as the subject of its problems."""
        name = self.member(key).name()
        return name, replace(self, subject=name or self.subject)

    def whole(self) -> int | None:
        """Spreadsheets export 3 as `3.0` or `"3"`."""
        written = self.value.literal if isinstance(self.value, Number) else self.value
        if isinstance(written, str) and (match := _WHOLE.fullmatch(written.strip())):
            return int(match[1])
        self.expected("a whole number of up to 9 digits")
        return None

    def name(self) -> str | None:
        """An id, a code or a version."""
        name = self._string("a string")
        if name and (len(name) > MAX_NAME_CHARACTERS or not name.isprintable()):
            self.fault(f"must be at most {MAX_NAME_CHARACTERS} characters, all of them visible")
            return None
        return name

    def text(self) -> PackText | None:
        if not isinstance(self.value, Members):
            return self._string("a string, or an object from language code to string")
        texts: dict[str, str | None] = {}
        problems_before = len(self.problems)
        for key in self.value:
            language = key.strip().lower().replace("_", "-")
            if _REMARK.fullmatch(key):
                continue
            node = self.member(key)
            if not _LANGUAGE.fullmatch(language):
                node.fault("is not a language code such as en, pt-BR or zh-Hans")
            elif language in texts:
                node.fault(f"the language {language} is given more than once")
            elif node.value not in (None, ""):  # an empty cell is a text not yet translated
                texts[language] = node._string("a string")
        if not texts and len(self.problems) == problems_before:
            self.fault("needs a text in at least one language")
        return {language: text for language, text in texts.items() if text}

    def _string(self, kind: str) -> str | None:
        if isinstance(self.value, Number) and _DECIMAL.fullmatch(self.value.literal):
            return self.value.literal
        if not isinstance(self.value, str):
            self.expected(kind)
        elif "\0" in self.value:
            self.fault("holds a NUL character")
        elif re.search("[\ud800-\udfff]", self.value):
            self.fault("holds half of a surrogate pair")
        elif not self.value.strip():
            self.fault("is empty")
        else:
            return unicodedata.normalize("NFC", self.value.strip())
        return None


def _described(value: object) -> str:
    match value:
        case Number(literal):
            return printable(literal)
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case list():
            return "a list"
        case dict():
            return "an object"
    return "null"
