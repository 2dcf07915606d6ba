"""What a submit asks of the database. Each statement more costs every player a little."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from limen.runs import registry
from limen.runs.contract import Game
from limen.runs.models import Run
from limen.runs.problems import Problem
from tests.players import attempt, play, problem

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _scored_here(settings):
    settings.CELERY_BROKER_URL = None  # a worker's statements would not be seen


def statements(request, status):
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code == status
    return [query["sql"].split()[0] for query in queries]


@pytest.mark.parametrize("game", registry.installed())
def test_a_submit_counts_its_addresses_runs_and_inserts_one(game):
    writing = ["BEGIN", "INSERT", "COMMIT"] if connection.vendor == "sqlite" else ["INSERT"]
    assert statements(attempt(game).submit, 201) == ["SELECT", *writing]


@pytest.mark.parametrize("game", ["color", "pitch", "timing", "shape"])
def test_a_daily_adds_its_board_its_try_and_its_entry_in_one_transaction(game):
    played = attempt(game, mode="daily")
    made = statements(lambda: played.submit({"visitor_id": "v"}), 201)
    assert made == ["SELECT", "BEGIN", *["INSERT"] * 4, "COMMIT"]


@pytest.mark.parametrize("players", [1, 12])
def test_a_board_is_one_query_however_long(client, players):
    for seed in range(players):
        play("color", seed, mode="daily")
    assert statements(lambda: client.get("/api/v1/games/color/daily/"), 200) == ["SELECT"]


def test_a_game_that_only_overrides_admit_can_undo_its_run(monkeypatch):
    def refuse(game, run):
        raise Problem(409, "full", "There is no room.")

    game_class = type(registry.installed_game("tone-deaf"))
    assert game_class.needs_admitting is Game.needs_admitting
    monkeypatch.setattr(game_class, "admit", refuse)
    assert problem(attempt("tone-deaf").submit()) == (409, "full")
    assert not Run.objects.exists()
