import pytest

from limen.runs.models import Run, Status
from tests.players import attempt, play, problem

pytestmark = pytest.mark.django_db


def test_anyone_with_the_id_reads_a_run(client):
    played = attempt()
    assert played.submit().json() == client.get(played.url).json()


@pytest.mark.parametrize("method", ["GET", "PATCH", "DELETE"])
def test_a_wrong_ticket_is_forbidden(client, method):
    mine, theirs = play(), play()
    for headers in (theirs.as_owner, {"Limen-Ticket": "nonsense"}):
        response = client.generic(method, mine.url, '{"name": "x"}', headers=headers)
        assert problem(response) == (403, "not_owner")
    assert (mine.run.status, mine.run.name) == (Status.VISIBLE, "")


def test_erasing_needs_a_ticket(client):
    assert problem(client.delete(play().url)) == (403, "not_owner")


@pytest.mark.parametrize(
    "name", ["Ada", "x" * 24, "李" * 24, "श्रीनिवास रामानुजन अय्यंगार", "👩‍👩‍👧" * 8, "<b>=1+1"]
)
def test_a_name_is_kept_in_any_script(client, name):
    played = play()
    assert played.set_name(name).json()["name"] == name
    assert client.get(played.url).json()["name"] == name


@pytest.mark.parametrize("name", ["x" * 25, "a\x00b", "a\x1bb", "\ud800", "a" + "\u0301" * 300, 5])
def test_a_bad_name_is_refused_and_the_old_one_stays(name):
    played = play()
    played.set_name("Ada")
    assert problem(played.set_name(name)) == (400, "bad_request")
    assert played.run.name == "Ada"


def test_a_name_is_trimmed_and_can_be_removed():
    played = play()
    assert played.set_name("  Ada \n L. ").json()["name"] == "Ada L."
    assert played.set_name("").json()["name"] is None


def test_erasing_leaves_only_a_marker(client):
    played = play(client={"visitor_id": "v1", "pointer": "touch"})
    played.set_name("Ada")
    report = played.run.get_absolute_url()
    assert played.erase().status_code == 204
    kept = {name for name, value in Run.objects.values().get().items() if value}
    assert kept == {"id", "status", "change_number", "created_at"}
    assert problem(client.get(played.url)) == (404, "not_found")
    assert client.get(report).status_code == 404
    assert problem(played.set_name("Ada")) == (404, "not_found")
    assert problem(played.erase()) == (404, "not_found")


def test_a_hidden_run_is_gone_but_its_owner_can_still_erase_it(client):
    played = play()
    played.run.change(status=Status.HIDDEN)
    assert client.get(played.url, headers=played.as_owner).status_code == 404
    assert client.get(played.run.get_absolute_url()).status_code == 404
    assert played.erase().status_code == 204


def test_a_change_that_raced_an_erasure_does_not_revive_the_run():
    played = play()
    stale = played.run
    played.erase()
    assert not stale.change(name="Ada", status=Status.VISIBLE)
    assert (played.run.status, played.run.name) == (Status.ERASED, "")
