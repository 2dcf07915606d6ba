"""Reads a pack's questions, and the conditions that point at them."""

from dataclasses import dataclass, field
from typing import Any

from scoring.sbti.nodes import Node
from scoring.sbti.pack import OPTION_VALUES
from scoring.sbti.problems import quoted

MAX_SPECIAL_QUESTIONS = 50  # so that a log always fits in a request
MAX_OPTIONS = 20

Draft = dict[str, Any]  # an entry as the pack will hold it, with None for what was unreadable
Answer = tuple[str, int]  # a question's id and a value


def read_name(entry: Node, key: str, taken: dict[str, str]) -> tuple[str | None, Node]:
    """An entry's id or code, which is added to `taken` with the entry's place."""
    name, entry = entry.named_by(key)
    if name in taken:
        entry.at(key).fault(f"the {key} {quoted(name)} is already used at {taken[name]}")
    elif name:
        taken[name] = entry.pointer
    return name, entry


@dataclass
class QuestionReader:
    places: dict[str, str] = field(default_factory=dict)
    values: dict[str, list[int]] = field(default_factory=dict)  # absent where options are broken
    gates: dict[str, Answer] = field(default_factory=dict)
    special: set[str] = field(default_factory=set)
    complete: bool = True  # if a list is unreadable, references into it can't be judged

    def ordinary(self, listing: Node, dimensions: dict[str, str] | None) -> list[Draft]:
        drafts = []
        for entry in self._entries(listing.entries()):
            draft, entry = self._question(entry, OPTION_VALUES)
            node = entry.member("dimension")
            draft["dimension"] = code = node.name()
            if code and dimensions is not None and code not in dimensions:
                node.fault(f"no dimension has the code {quoted(code)}")
            if show_if := entry.optional("showIf"):
                show_if.fault("only a special question can be shown on a condition")
            drafts.append(draft)
        return drafts

    def specials(self, listing: Node | None) -> list[Draft]:
        entries = self._entries(listing.entries(MAX_SPECIAL_QUESTIONS)) if listing else []
        ordinary = set(self.places)
        read = [self._question(entry, None) for entry in entries]
        self.special = set(self.places) - ordinary
        # A gate may be listed after its follow-up, so conditions wait until all ids are known.
        for draft, entry in read:
            if (node := entry.optional("showIf")) and (gate := self.condition(node)):
                draft["showIf"] = {"question": gate[0], "value": gate[1]}
                self.gates.setdefault(draft["id"], gate)
        for draft, entry in read:
            self._check_can_appear(draft["id"], entry.at("showIf"))
        return [draft for draft, _ in read]

    def check_known(self, node: Node, question_id: str | None) -> None:
        if question_id and question_id not in self.places and self.complete:
            node.fault(f"no question has the id {quoted(question_id)}")

    def condition(self, node: Node) -> Answer | None:
        node = node.as_object()
        question_id, value = node.member("question").name(), node.member("value").whole()
        self.check_known(node.at("question"), question_id)
        if question_id is None or value is None:
            return None
        if value not in self.values.get(question_id, [value]):
            detail = f"can never be met: {quoted(question_id)} has no option with the value {value}"
            node.at("value").fault(detail)
        return question_id, value

    def answers_before(self, question_id: str) -> list[Answer]:
        """The answers that a question is shown after, nearest first. Stops where a cycle closes."""
        path: dict[str, Answer] = {}
        while question_id in self.gates and question_id not in path:
            path[question_id] = self.gates[question_id]
            question_id = path[question_id][0]
        return list(path.values())

    def _check_can_appear(self, question_id: str, show_if: Node) -> None:
        gate_ids = [gate_id for gate_id, _ in self.answers_before(question_id)]
        if gate_ids and gate_ids[-1] in self.gates:
            cycle = " → ".join([question_id, *gate_ids][:MAX_SPECIAL_QUESTIONS])
            show_if.fault(f"can never be met: the conditions form a cycle, {cycle}")

    def _entries(self, entries: list[Node] | None) -> list[Node]:
        self.complete &= entries is not None
        return entries or []

    def _question(self, entry: Node, required: tuple[int, ...] | None) -> tuple[Draft, Node]:
        question_id, entry = read_name(entry, "id", self.places)
        text = entry.member("text").text()
        options = _options(entry.member("options"), required)
        values = [option["value"] for option in options]
        if question_id and values and None not in values:
            self.values.setdefault(question_id, values)
        return {"id": question_id, "text": text, "options": options}, entry


def _options(listing: Node, required: tuple[int, ...] | None) -> list[Draft]:
    entries = listing.entries(MAX_OPTIONS)
    if entries is None:
        return []
    if required and len(entries) != len(required):
        listing.fault(f"needs 3 options, with the values 1, 2 and 3, but has {len(entries)}")
    elif not entries:
        listing.fault("needs at least one option")
    options: list[Draft] = []
    for entry in entries:
        label, node = entry.member("label").text(), entry.member("value")
        value = node.whole()
        if value is not None and required and value not in required:
            node.fault(f"must be 1, 2 or 3, not {value}")
        elif value is not None and any(option["value"] == value for option in options):
            node.fault(f"another option of this question has the value {value}")
        options.append({"label": label, "value": value})
    return options
