"""The front page, and turning a game off."""

import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from limen.runs.models import GameSwitch
from tests.limen.moderation.staff import stored, text
from tests.players import attempt, play, post, problem

GAMES = "/admin/runs/gameswitch/"


def test_the_front_page_counts_each_games_runs_a_day_and_the_share_flagged(moderator):
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    tick, first_day = timedelta(microseconds=1), midnight - timedelta(days=13)
    for at, flags in [(midnight, 12), (midnight, 0), (midnight - tick, 0), (first_day, 0)]:
        stored(created_at=at, flags=flags)
    stored(created_at=first_day - tick), stored(game="tone-deaf"), stored(game="", status="erased")
    page = text(moderator.get("/admin/"))
    card = re.search(r'<section class="card" data-game="color">.*?</section>', page, re.DOTALL)[0]
    assert re.findall(r"<dd>(?:<a .*?>)?(.*?)<", card) == ["2", "4", "25%"]
    days = re.findall(r"<td>(.*?)</td><td>(.*?)</td>\s*<td>(.*?)</td>", card)
    one, none = ("1", "0", "0%"), ("0", "0", "–")
    assert days == [("2", "1", "50%"), one, *[none] * 11, one]


def offered(client):
    return (
        "/en/color/" in text(client.get("/en/")),
        "color" in [game["slug"] for game in client.get("/api/v1/games/").json()],
        client.get("/en/color/").status_code == 200,
        post("/api/v1/games/color/tickets/").status_code == 201,
    )


def test_a_game_that_is_off_leaves_the_portal_the_list_and_tickets(admin_client, client):
    admin_client.post(f"{GAMES}color/off/")
    assert offered(client) == (False,) * 4
    assert problem(post("/api/v1/games/color/tickets/")) == (404, "not_found")
    assert post("/api/v1/games/tone-deaf/tickets/").status_code == 201
    admin_client.post(f"{GAMES}color/on/")
    assert offered(client) == (True,) * 4


def test_a_switch_made_by_another_process_counts_at_once(client):
    assert all(offered(client))
    GameSwitch.objects.bulk_create([GameSwitch("color", is_on=False)])  # sends no signal
    assert not any(offered(client))


def test_a_game_that_is_off_still_takes_its_tickets_and_shows_its_reports(admin_client, client):
    finished, under_way = play("color"), attempt("color")
    admin_client.post(f"{GAMES}color/off/")
    assert under_way.submit().status_code == 201
    assert client.get(f"/en/runs/{finished.id}/").status_code == 200


def test_a_submit_reads_no_switch_notice_or_blocked_name():
    under_way = attempt()
    with CaptureQueriesContext(connection) as queries:
        assert under_way.submit().status_code == 201
    assert not re.search("gameswitch|notice|blockedname|axes", str(queries.captured_queries))


def test_only_a_post_for_a_known_game_switches(admin_client):
    assert admin_client.get(f"{GAMES}color/off/").status_code == 405
    assert admin_client.post(f"{GAMES}chess/off/").status_code == 404
    assert not GameSwitch.objects.exists()
