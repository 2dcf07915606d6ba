"""Whoever is given the link can't deduce an answer. The run's own partner gets exact figures."""

import re
from itertools import product

import pytest

from games.sbti import bundled
from scoring.sbti.patterns import level
from tests.games.sbti.packs import answered, imported
from tests.limen.partners.calling import Caller
from tests.players import attempt

pytestmark = pytest.mark.django_db

PACK = bundled.pack("1")


def stored(answers, **options):
    played = attempt("sbti", **options)
    played.log = {"answers": answers}
    assert played.submit().status_code == 201
    return played


def all_that_a_guest_gets(client, played):
    html = client.get(f"/en/runs/{played.id}/").text
    body = client.get(played.url).json()
    return body["result"], body["figure"], re.sub(r'nonce="[^"]*"', "", html.replace(played.id, ""))


def with_other_answers(answers, side):
    """The same levels, with another answer to the first or the second question of every pair."""
    changed = dict(answers)
    for questions in PACK.pairs.values():
        given = [answers[question] for question in questions]
        other = next(
            pair
            for pair in product((1, 2, 3), repeat=2)
            if level(sum(pair)) == level(sum(given)) and pair[side] != given[side]
        )
        changed.update(zip(questions, other, strict=True))
    return changed


@pytest.mark.parametrize("seed", range(8))
def test_each_answer_could_have_been_another_for_all_that_a_guest_gets(client, seed):
    answers = attempt("sbti", seed).log["answers"]
    seen = all_that_a_guest_gets(client, stored(answers))
    still_certain = {question.id for question in PACK.questions}
    for side in (0, 1):
        other = with_other_answers(answers, side)
        assert all_that_a_guest_gets(client, stored(other)) == seen
        still_certain -= {question for question in answers if other[question] != answers[question]}
    assert not still_certain


def test_other_sums_at_the_same_levels_look_the_same_in_an_imported_pack(client):
    imported()
    one, other = answered(a9=1, b9=3, a1=3, b1=3, a2=3), answered(a1=3, b1=2, a2=3)
    assert one.run.result["sums"] != other.run.result["sums"]
    assert all_that_a_guest_gets(client, one) == all_that_a_guest_gets(client, other)


def test_only_the_partner_that_sent_the_player_gets_exact_figures(client):
    lab, archive = Caller("lab"), Caller("archive", sees_all_runs=True)
    # Self-esteem sums to 5 and self-clarity to 6, and all four answers behind Openness are for it.
    answers = {question.id: 2 for question in PACK.questions} | {
        "g1": 1,
        "q1": 3,
        "q2": 3,
        "q17": 3,
    }
    answers |= {item.question: 2 + item.key for item in PACK.ocean["O"]}
    played = stored(answers, partner="lab")

    def figures(result):
        return result["strongest"], result["ocean"]["O"]

    exact, rough = (["S2", "A3", "S1"], 100), (["S1", "S2", "A3"], 87.5)
    assert figures(played.submit().json()["result"]) == exact
    assert figures(lab.run(played)["result"]) == exact
    assert float(lab.rows("runs.csv")[0]["sbti.ocean.O"]) == 100
    assert figures(client.get(played.url).json()["result"]) == rough
    assert figures(archive.run(played)["result"]) == rough
    assert figures(archive.lines()[0]["result"]) == rough
    assert float(archive.rows("runs.csv")[0]["sbti.ocean.O"]) == 87.5
