"""An answer that races the reveal is scored or refused, never left sealed."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.split_tone import collecting, revealing
from games.split_tone.revealing import reveal
from limen.runs import intake
from limen.runs.models import Run
from tests.games.split_tone.answers import draft, public
from tests.players import problem

pytestmark = pytest.mark.django_db(transaction=True)

# Long enough for the other side to finish, if nothing held it back.
HEAD_START_S = 0.5
PATIENCE_S = 30


@pytest.fixture
def start():
    def closing(work, *arguments):
        try:
            return work(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        yield lambda *call: pool.submit(closing, *call)


def linger_after(monkeypatch, module, name):
    """Holds the function's first caller just after it returns. Gives (arrived, go on)."""
    arrived, go_on = threading.Event(), threading.Event()
    original = getattr(module, name)

    def lingering(*arguments):
        value = original(*arguments)
        if not arrived.is_set():
            arrived.set()
            go_on.wait(PATIENCE_S)
        return value

    monkeypatch.setattr(module, name, lingering)
    return arrived, go_on


def overtake(held, start, first, second):
    """Lets `second` try to pass `first` while that is held."""
    arrived, go_on = held
    leading = start(*first)
    assert arrived.wait(PATIENCE_S)
    trailing = start(*second)
    threading.Timer(HEAD_START_S, go_on.set).start()
    return leading.result(), trailing.result()


def test_an_answer_admitted_but_not_yet_committed_is_waited_for(experiment, start, monkeypatch):
    sent = draft(experiment)
    held = linger_after(monkeypatch, collecting, "admit")
    response, _ = overtake(held, start, [sent.submit], [reveal, experiment])
    assert response.status_code == 201
    assert sent.run.result["sealed"] is False
    assert public(experiment)["results"]["ears"]["answers"] == 1


def test_an_answer_that_comes_while_the_columns_are_counted_is_refused(
    experiment, start, monkeypatch
):
    sent = draft(experiment)
    held = linger_after(monkeypatch, revealing, "_count")
    _, response = overtake(held, start, [reveal, experiment], [sent.submit])
    assert problem(response) == (409, "experiment_closed")
    assert not Run.objects.exists()


def test_an_answer_sealed_before_the_reveal_and_stored_after_it_is_refused(experiment, monkeypatch):
    sent, score = draft(experiment), intake._score
    monkeypatch.setattr(intake, "_score", lambda *given: (score(*given), reveal(experiment)))
    assert problem(sent.submit()) == (409, "experiment_closed")


def test_a_crowd_around_the_reveal_is_all_scored_or_refused(experiment, start):
    drafts = [draft(experiment) for _ in range(30)]
    submits = [start(each.submit) for each in drafts[:15]]
    revealed = start(reveal, experiment)
    submits += [start(each.submit) for each in drafts[15:]]
    revealed.result()
    statuses = [each.result().status_code for each in submits]
    assert set(statuses) <= {201, 409}
    assert [run.result["sealed"] for run in Run.objects.all()] == [False] * statuses.count(201)
    assert public(experiment)["results"]["ears"]["answers"] == statuses.count(201)


def test_answers_do_not_wait_for_each_other(experiment, start, monkeypatch):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time")
    slow, quick = draft(experiment), draft(experiment)
    arrived, go_on = linger_after(monkeypatch, collecting, "admit")
    held = start(slow.submit)
    assert arrived.wait(PATIENCE_S)
    assert quick.submit().status_code == 201
    assert not held.done()
    go_on.set()
    assert held.result().status_code == 201
