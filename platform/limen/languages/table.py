"""The languages that Limen knows. Scripts and directions are CLDR's."""

import csv
from pathlib import Path
from typing import NamedTuple


class Language(NamedTuple):
    code: str
    name: str
    script: str
    direction: str


def _read() -> dict[str, Language]:
    with Path(__file__).with_name("languages.tsv").open(encoding="utf-8", newline="") as file:
        return {row["code"]: Language(**row) for row in csv.DictReader(file, delimiter="\t")}


LANGUAGES = _read()
