"""Answers with chosen letters, and the key as only the database knows it."""

import json

from django.test import Client

from games.split_tone.models import Files
from tests.players import attempt


def key_of(experiment):
    return json.loads(bytes(Files.objects.get(experiment=experiment).key_file))


def right_letters(experiment):
    key = key_of(experiment)
    return key["practice"] + key["test"]


def with_score(letters, test_correct):
    """The right letters, with all but that many test trials made wrong."""
    kept = 3 + test_correct
    return letters[:kept] + letters[kept:].translate(str.maketrans("ABC", "BCA"))


def draft(experiment, letters="A" * 13, declaration="ears", **options):
    drafted = attempt("split-tone", mode="experiment", experiment=experiment.slug, **options)
    drafted.log = {"declaration": declaration, "answers": letters}
    return drafted


def answer(experiment, letters="A" * 13, declaration="ears", visitor=None, **options):
    sent = draft(experiment, letters, declaration, **options)
    response = sent.submit({"visitor_id": visitor})
    assert response.status_code == 201, response.content
    return sent


def public(experiment):
    return Client().get(f"/api/v1/experiments/{experiment.slug}/").json()


def stamps(experiment):
    listed = Client().get(public(experiment)["stamps_url"]).json()["results"]
    return {each["stamp"]: each for each in listed}


def spoil(experiment, field):
    """Changes one stored byte."""
    files = Files.objects.get(experiment=experiment)
    content = bytearray(getattr(files, field))
    content[len(content) // 2] ^= 1
    setattr(files, field, bytes(content))
    files.save()
