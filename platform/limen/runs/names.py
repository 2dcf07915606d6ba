"""The name that a player puts on a run."""

import unicodedata

import regex

from limen.runs.folding import name_key
from limen.runs.models import BlockedName
from limen.runs.problems import Problem, bad_request

MAX_CHARACTERS = 24
MAX_CODE_POINTS = 200  # one character can be a tower of accents
RIGHT_TO_LEFT_OVERRIDE = "\u202e"


def _is_blocked(name: str) -> bool:
    before, _, reversed_on_screen = name.partition(RIGHT_TO_LEFT_OVERRIDE)
    keys = {name_key(name), name_key(before + reversed_on_screen[::-1])}
    return BlockedName.objects.filter(key__in=keys).exists()


def clean_name(typed: str) -> str:
    """Characters are counted as a reader sees them, so that every script gets as many."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if regex.search(r"\p{Cc}", name):
        raise bad_request("A name can't hold control characters.", "/name")
    if len(name) > MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_CHARACTERS:
        raise bad_request(f"A name has at most {MAX_CHARACTERS} characters.", "/name")
    if not name_key(name):
        return ""  # nothing of it would show
    if _is_blocked(name):
        detail = "This site doesn't allow that name. Choose another."
        raise Problem(422, "name_not_allowed", detail, "/name")
    return name
