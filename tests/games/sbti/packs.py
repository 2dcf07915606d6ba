"""Imports the small pack, and plays it with chosen answers."""

import json
from io import BytesIO

from games.sbti.importing import import_pack
from tests.players import attempt
from tests.scoring.sbti.packs import draft, edited, log_for

MARKUP = '"><img src=x onerror=alert(1)> 100% %(name)s {0}'


def file_bytes(changes=None):
    return json.dumps(edited(changes or {})).encode()


def imported(changes=None, **options):
    return import_pack(BytesIO(file_bytes(changes)), **options)


def all_markup():
    """Changes that put markup in every text, and in every name that may hold it."""
    content, changes = draft(), {"/version": "<img src=v>"}
    for listing in ("dimensions", "questions", "specialQuestions", "types"):
        for at, entry in enumerate(content[listing]):
            places = [*entry.keys() & {"name", "model", "text", "description"}]
            places += [f"options/{n}/label" for n in range(len(entry.get("options", [])))]
            changes |= {f"/{listing}/{at}/{place}": MARKUP for place in places}
    return changes | {"/types/2/code": "<img src=c>", "/templates/0/code": "<img src=c>"}


def answered(language="en", **answers):
    """A stored run of the small pack, in the middle of every scale but for `answers`."""
    played = attempt("sbti", pack="small", language=language)
    played.log = log_for(**answers).model_dump()
    assert played.submit().status_code == 201
    return played


def question(played, question_id):
    return next(each for each in played.stimuli["questions"] if each["id"] == question_id)
