import pytest

from limen.runs.models import Run
from tests.players import attempt, post, problem

pytestmark = pytest.mark.django_db


def ask(played, game="color", **body):
    body = {"ticket": played.ticket, "round": 0, "guess": {"h": 0, "s": 0, "b": 0}} | body
    return post(f"/api/v1/games/{game}/rounds/", body)


def test_each_round_gets_the_result_that_the_run_will_have():
    played = attempt("color", difficulty="hard")
    guesses = enumerate(played.log["rounds"])
    answers = [ask(played, round=index, guess=guess).json() for index, guess in guesses]
    assert not Run.objects.exists()
    assert played.submit().json()["result"]["rounds"] == answers


def test_the_target_itself_scores_10():
    played = attempt("color")
    assert ask(played, round=3, guess=played.stimuli["rounds"][3]).json()["score"] == 10


@pytest.mark.parametrize(
    ("body", "expected", "pointer"),
    [
        ({"round": 5}, (400, "bad_request"), "/round"),
        ({"round": -1}, (400, "bad_request"), "/round"),
        ({"round": True}, (400, "bad_request"), "/round"),
        ({"ticket": "made-up"}, (400, "bad_ticket"), "/ticket"),
        ({"guess": None}, (422, "malformed_log"), "/guess"),
        ({"guess": {"h": 0, "s": 0}}, (422, "malformed_log"), "/guess/b"),
        ({"guess": {"h": 361, "s": 0, "b": 0}}, (422, "guess_out_of_range"), "/guess/h"),
    ],
)
def test_a_bad_request_is_told_where_its_fault_is(body, expected, pointer):
    response = ask(attempt("color"), **body)
    assert problem(response) == expected
    assert response.json()["pointer"] == pointer


def test_a_game_of_another_form_has_no_rounds():
    assert problem(ask(attempt("tone-deaf"), "tone-deaf")) == (404, "not_found")


def test_another_games_ticket_is_refused():
    assert problem(ask(attempt("tone-deaf"))) == (400, "bad_ticket")
