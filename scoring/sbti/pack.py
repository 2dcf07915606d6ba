"""A pack that has passed every check, and its canonical form."""

import hashlib
import json
from functools import cached_property

from pydantic import Field

from scoring.records import Record
from scoring.sbti.records import Condition, PackVersion, Trait

OPTION_VALUES = (1, 2, 3)
TRAITS: tuple[Trait, ...] = ("O", "C", "E", "A", "N")

# One string, or one for each language. Codes are in lower case with hyphens: `pt-br`, `zh-hans`.
PackText = str | dict[str, str]


class Dimension(Record):
    code: str
    name: PackText
    model: PackText  # the name of its group


class Option(Record):
    label: PackText
    value: int


class Question(Record):
    id: str
    text: PackText
    options: list[Option]
    dimension: str | None = None  # a special question has none
    show_if: Condition | None = Field(default=None, alias="showIf")

    @cached_property
    def values(self) -> list[int]:
        return [option.value for option in self.options]


class Type(Record):
    code: str
    name: PackText
    description: PackText
    trigger: Condition | None = None


class Template(Record):
    code: str
    pattern: str


class TraitQuestion(Record):
    question: str
    key: int


class Pack(Record):
    """Made by `read_pack`. Keep it between runs: it works out its look-up tables only once."""

    slug: str
    version: str
    dimensions: list[Dimension]
    questions: list[Question]
    special_questions: list[Question] = Field(alias="specialQuestions")
    types: list[Type]
    templates: list[Template]
    fallback: str
    ocean: dict[str, list[TraitQuestion]]

    def canonical(self) -> str:
        """JSON that is itself a pack, and the same however the file was saved or annotated."""
        content = self.model_dump(by_alias=True, exclude_none=True)
        return json.dumps(content, ensure_ascii=False, sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_canonical(cls, canonical: str) -> "Pack":
        """Skips the importer's checks, so that a stricter importer never loses a stored pack."""
        return cls.model_validate_json(canonical)

    def fingerprint(self) -> str:
        """Equal for two imports exactly when they are the same pack."""
        return hashlib.sha256(self.canonical().encode()).hexdigest()

    @cached_property
    def identity(self) -> PackVersion:
        return PackVersion(slug=self.slug, version=self.version)

    @cached_property
    def question_by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions + self.special_questions}

    @cached_property
    def type_by_code(self) -> dict[str, Type]:
        return {type_.code: type_ for type_ in self.types}

    @cached_property
    def pairs(self) -> dict[str, list[str]]:
        """The ids of each dimension's two questions, in the pack's order of dimensions."""
        return {
            dimension.code: [q.id for q in self.questions if q.dimension == dimension.code]
            for dimension in self.dimensions
        }

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        return tuple(template.pattern for template in self.templates)

    @cached_property
    def triggers(self) -> dict[str, Condition]:
        return {type_.code: type_.trigger for type_ in self.types if type_.trigger}

    def follow_ups(self, gate_id: str) -> list[Question]:
        return [q for q in self.special_questions if q.show_if and q.show_if.question == gate_id]
