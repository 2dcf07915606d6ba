"""What is wrong with a pack, and where."""

from dataclasses import dataclass

QUOTED_CHARACTERS = 70


@dataclass(frozen=True)
class PackProblem:
    """A fault of the content has a `pointer`; one of the bytes or the JSON has a `line`."""

    detail: str
    pointer: str = ""
    subject: str = ""  # the id or code of the entry, which is easier to search for than its index
    line: int | None = None
    column: int | None = None

    @property
    def place(self) -> str:
        if self.line is not None:
            return f"line {self.line}, column {self.column}"
        if self.subject:
            return f"{self.pointer} ({self.subject})"
        return self.pointer or "the file"

    def __str__(self) -> str:
        return f"{self.place}: {self.detail}"


class BrokenPack(Exception):
    """A pack that can't be used, with every problem found in it."""

    def __init__(self, problems: list[PackProblem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def printable(text: str) -> str:
    """Someone else's text, made short and safe for a terminal, a log or a database."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:QUOTED_CHARACTERS])
    return shown + ("…" if len(text) > QUOTED_CHARACTERS else "")


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def pointer_to(parent: str, key: str) -> str:
    """Escapes the key as RFC 6901 asks."""
    return f"{parent}/{printable(key).replace('~', '~0').replace('/', '~1')}"
