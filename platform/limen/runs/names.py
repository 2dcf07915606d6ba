"""The name that a player puts on a run."""

import unicodedata

import regex

from limen.runs.folding import name_key, readings
from limen.runs.models import BlockedName
from limen.runs.problems import Problem, bad_request

MAX_CHARACTERS = 24
MAX_CODE_POINTS = 200  # one character can be a tower of accents


def clean_name(typed: str) -> str:
    """Characters are counted as a reader sees them, so that every script gets as many."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if regex.search(r"\p{Cc}", name):
        raise bad_request("A name can't hold control characters.", "/name")
    if len(name) > MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_CHARACTERS:
        raise bad_request(f"A name has at most {MAX_CHARACTERS} characters.", "/name")
    if not name_key(name):
        return ""  # nothing of it would show
    if BlockedName.objects.filter(key__in=[name_key(each) for each in readings(name)]).exists():
        detail = "This site doesn't allow that name. Choose another."
        raise Problem(422, "name_not_allowed", detail, "/name")
    return name
