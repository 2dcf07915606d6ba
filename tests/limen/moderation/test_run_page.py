import json
import re

import pytest

from limen.moderation import rescoring
from limen.moderation.flag_meanings import MEANINGS
from limen.runs import registry
from limen.runs.flags import Flag
from tests.limen.moderation.staff import HONEST, RUNS, act, page_of, stored, text
from tests.players import play


def test_a_run_shows_its_raw_log_and_what_its_flags_mean(moderator):
    played = play(client=HONEST | {"webdriver": True})
    page = text(moderator.get(page_of(played)))
    assert json.loads(re.search(r"<pre.*?>(.*?)</pre>", page, re.DOTALL)[1]) == played.log
    assert "The browser said that a program controls it." in page
    assert "The page was hidden" not in page


def test_every_flag_has_a_meaning():
    assert list(MEANINGS) == list(Flag)


def test_a_hidden_run_still_has_its_report_and_plots_in_the_admin(moderator, client):
    played = play()
    act(moderator, "hide", played)
    assert 'class="plot"' in text(moderator.get(f"{RUNS}{played.id}/report/"))
    assert client.get(f"{RUNS}{played.id}/report/").status_code == 302


def test_only_the_report_can_be_framed_and_only_by_this_site(moderator):
    played = play()
    report, page = moderator.get(f"{RUNS}{played.id}/report/"), moderator.get(page_of(played))
    assert "frame-ancestors 'self'" in report["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_a_runs_secret_is_on_no_page(admin_client):
    run = play().run
    assert len(run.secret) == 64
    for url in (RUNS, page_of(run), f"{RUNS}{run.id}/report/", f"{RUNS}{run.id}/erase/"):
        assert run.secret not in text(admin_client.get(url))


@pytest.mark.parametrize("game", ["color", "uninstalled"])
def test_a_sealed_run_shows_no_log_hash_or_score(admin_client, color, monkeypatch, game):
    monkeypatch.setattr(color, "is_sealed", lambda run: True)
    run = stored(game=game, log={"a": "LETTERS"}, log_hash="HASH", result={"score": 31415})
    for url in (RUNS, page_of(run)):
        page = text(admin_client.get(url))
        assert not [each for each in ("LETTERS", "HASH", "31415", "31,415") if each in page]


def test_not_even_a_superuser_can_edit_add_or_delete_a_run(admin_client):
    played = play()
    before = played.run
    admin_client.post(page_of(played), {"result": "{}", "log": "{}", "status": "hidden"})
    for route in ("add/", f"{played.id}/delete/"):
        assert admin_client.post(RUNS + route, {"post": "yes"}).status_code == 404
    admin_client.post(RUNS, {"action": "delete_selected", "_selected_action": played.id, "post": 1})
    after = played.run
    assert (after.log, after.result, after.status) == (before.log, before.result, "visible")


def test_players_text_stays_text(moderator):
    markup = "<img src=x onerror=a()>"
    run = stored(name=markup, ref=markup, log={"a": markup}, client={"pointer": markup})
    for url in (RUNS, page_of(run), f"{RUNS}{run.id}/erase/"):
        page = moderator.get(url).content.decode()
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize("game", registry.installed())
def test_a_run_of_any_game_opens_with_its_report_and_scores_the_same_again(moderator, game):
    played = play(game)
    assert "Raw log" in text(moderator.get(page_of(played)))
    assert 'class="headline"' in text(moderator.get(f"{RUNS}{played.id}/report/"))
    assert "Unreadable" not in text(moderator.get(RUNS))
    assert rescoring.replay(played.run).verdict == "same"
