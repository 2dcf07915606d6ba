"""Reads a pack from a file's bytes, and names everything that is wrong with it."""

import re
from collections import Counter

from scoring.sbti.decoding import decode
from scoring.sbti.nodes import Node
from scoring.sbti.pack import TRAITS, Pack
from scoring.sbti.patterns import DIMENSIONS, spelled
from scoring.sbti.problems import BrokenPack, PackProblem, quoted
from scoring.sbti.questions import Answer, Draft, QuestionReader, read_name

QUESTIONS_PER_DIMENSION = 2

_SLUG = re.compile(r"[A-Za-z0-9_-]{1,50}")
_LEVELS = re.compile(f"[LMH]{{{DIMENSIONS}}}")
_SEPARATORS = re.compile(r"[-\s‐-―]")  # word processors turn hyphens into dashes

Places = dict[str, str]  # from each code to the pointer of its entry


def read_pack(data: bytes) -> Pack:
    """Raises `BrokenPack`. Whatever stands under an unknown key is neither checked nor kept."""
    root = Node(decode(data), problems=[]).as_object()
    questions = QuestionReader()
    draft: Draft = {"slug": _slug(root.member("slug")), "version": root.member("version").name()}
    draft["dimensions"], dimensions = _dimensions(root.member("dimensions"))
    draft["questions"] = questions.ordinary(root.member("questions"), dimensions)
    if questions.complete:
        root.problems.extend(_unpaired(dimensions or {}, draft["questions"]))
    draft["specialQuestions"] = questions.specials(root.optional("specialQuestions"))
    draft["types"], types = _types(root.member("types"), questions)
    draft["templates"] = _templates(root.member("templates"), types)
    draft["fallback"] = fallback = root.member("fallback").name()
    _check_type(root.at("fallback"), fallback, types)
    draft["ocean"] = _ocean(ocean, questions) if (ocean := root.optional("ocean")) else {}
    if root.problems:
        raise BrokenPack(root.problems)
    return Pack.model_validate(draft)


def _slug(node: Node) -> str | None:
    slug = node.name()
    if slug and not _SLUG.fullmatch(slug):
        node.expected("up to 50 letters from a to z, digits, hyphens and underscores")
    return slug


def _dimensions(listing: Node) -> tuple[list[Draft], Places | None]:
    entries = listing.entries()
    if entries is None:
        return [], None
    if len(entries) != DIMENSIONS:
        listing.fault(f"needs {DIMENSIONS} dimensions, but has {len(entries)}")
    drafts: list[Draft] = []
    places: Places = {}
    for entry in entries:
        code, entry = read_name(entry, "code", places)
        name, model = entry.member("name").text(), entry.member("model").text()
        drafts.append({"code": code, "name": name, "model": model})
    return drafts, places


def _unpaired(dimensions: Places, questions: list[Draft]) -> list[PackProblem]:
    counts = Counter(question["dimension"] for question in questions)
    return [
        PackProblem(f"needs {QUESTIONS_PER_DIMENSION} questions, but has {counts[code]}", at, code)
        for code, at in dimensions.items()
        if counts[code] != QUESTIONS_PER_DIMENSION
    ]


def _types(listing: Node, questions: QuestionReader) -> tuple[list[Draft], Places | None]:
    entries = listing.entries()
    if entries is None:
        return [], None
    drafts: list[Draft] = []
    places: Places = {}
    triggers: dict[Answer, str] = {}
    for entry in entries:
        code, entry = read_name(entry, "code", places)
        name, description = entry.member("name").text(), entry.member("description").text()
        drafts.append({"code": code, "name": name, "description": description})
        if (node := entry.optional("trigger")) and (trigger := questions.condition(node)):
            drafts[-1]["trigger"] = {"question": trigger[0], "value": trigger[1]}
            needed = [trigger, *questions.answers_before(trigger[0])]
            if rival := next((triggers[answer] for answer in needed if answer in triggers), None):
                node.fault(f"can never decide: the earlier trigger at {rival} is always met too")
            triggers.setdefault(trigger, node.pointer)
    return drafts, places


def _check_type(node: Node, code: str | None, types: Places | None) -> None:
    if code and types is not None and code not in types:
        node.fault(f"no type has the code {quoted(code)}")


def _templates(listing: Node, types: Places | None) -> list[Draft]:
    entries = listing.entries()
    if entries == []:
        listing.fault("needs at least one template")
    drafts: list[Draft] = []
    places: Places = {}
    for entry in entries or []:
        code, entry = read_name(entry, "code", places)
        _check_type(entry.at("code"), code, types)
        drafts.append({"code": code, "pattern": _pattern(entry.member("pattern"))})
    return drafts


def _pattern(node: Node) -> str | None:
    levels = _SEPARATORS.sub("", node.value).upper() if isinstance(node.value, str) else ""
    if _LEVELS.fullmatch(levels):
        return spelled(levels)
    node.expected(f"{DIMENSIONS} of the letters L, M and H, as in HHM-LMH-MMH-HHL-LHM")
    return None


def _ocean(node: Node, questions: QuestionReader) -> dict[str, list[Draft]]:
    node = node.as_object()
    for key, value in node.members().items():
        if key not in TRAITS and isinstance(value, list):
            node.at(key).fault("is not one of the traits O, C, E, A and N")
    return {key: _trait(node.member(key), questions) for key in TRAITS if key in node.members()}


def _trait(listing: Node, questions: QuestionReader) -> list[Draft]:
    entries = listing.entries()
    if entries == []:
        listing.fault("needs at least one question")
    drafts: list[Draft] = []
    places: Places = {}
    for entry in entries or []:
        question_id, entry = read_name(entry, "question", places)
        questions.check_known(entry.at("question"), question_id)
        if question_id in questions.special:
            entry.at("question").fault("a special question can't count toward a trait")
        key = node.whole() if (node := entry.optional("key")) else 1
        if key not in (1, -1, None):
            entry.at("key").fault(f"must be 1 or -1, not {key}")
        drafts.append({"question": question_id, "key": key})
    return drafts
