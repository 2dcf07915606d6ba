"""docs/follow_feed.py, run as a partner would: with the standard library alone."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import transaction

from limen.partners.models import Key
from tests.limen.partners.calling import copies, hide, restore
from tests.players import play

SCRIPT = Path(__file__).parents[3] / "docs" / "follow_feed.py"


@pytest.fixture
def follow(live_server, lab, tmp_path):
    def run():
        path = tmp_path / "runs.sqlite3"
        command = [sys.executable, "-I", "-S", SCRIPT, live_server.url, path]
        done = subprocess.run(command, env={"LIMEN_KEY": lab.key}, capture_output=True, text=True)
        with closing(sqlite3.connect(path)) as copy:
            rows = copy.execute("SELECT id, run FROM runs").fetchall()
        return {id: json.loads(run)["name"] for id, run in rows}, done

    return run


def test_the_copy_stays_in_step(follow):
    kept, hidden, erased = (play(partner="lab") for _ in range(3))
    play()
    assert set(follow()[0]) == {kept.id, hidden.id, erased.id}
    kept.set_name("李小龙"), hide(hidden), erased.erase()
    assert follow()[0] == {kept.id: "李小龙"}
    restore(hidden)
    assert follow()[0] == {kept.id: "李小龙", hidden.id: None}


def test_it_goes_on_past_a_full_page(follow):
    with transaction.atomic():
        copies(play(), 1001, partner="lab")
    copy, done = follow()
    assert (len(copy), done.stdout) == (1001, "Runs in the copy: 1001\n")


def test_a_revoked_key_stops_it_with_the_cause_and_keeps_the_copy(follow):
    played = play(partner="lab")
    follow()
    Key.objects.all().revoke()
    copy, done = follow()
    assert (list(copy), done.returncode) == ([played.id], 1)
    assert done.stderr == "401: This key is unknown, or has been revoked.\n"
