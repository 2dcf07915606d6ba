import threading
from datetime import timedelta
from importlib import import_module

import pytest
from axes.models import AccessAttempt
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError
from django.db.models import F

from limen.moderation import retention
from limen.runs.models import Run
from tests.limen.moderation.staff import stored


def test_hashes_are_dropped_by_thirty_days_and_nothing_else_changes(monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for address in ("0" * 32, "a" * 32, "a" * 32, "f" * 32):
        stored(timedelta(days=400), address_hash=address)
    stored(timedelta(days=29, hours=23, minutes=30), address_hash="a" * 32, status="hidden")
    young = stored(timedelta(days=29, hours=22), address_hash="a" * 32)
    before = list(Run.objects.order_by("id").values())
    assert retention.drop_old_addresses() == 5
    assert list(Run.objects.order_by("id").values()) == [
        row if row["id"] == young.id else row | {"address_hash": ""} for row in before
    ]


def test_failed_logins_are_forgotten_once_their_pause_is_over(client):
    client.post("/admin/login/", {"username": "a", "password": "b"})
    retention.drop_old_addresses()
    assert AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(hours=1))
    retention.drop_old_addresses()
    assert not AccessAttempt.objects.exists()


def test_any_request_starts_one_sweeper_and_does_not_wait_for_it(monkeypatch):
    may_end, sweeps = threading.Event(), []
    monkeypatch.setattr(retention, "_sweepers", {})
    monkeypatch.setattr(retention, "_sweep_forever", lambda: sweeps.append(may_end.wait(60)))
    application = retention.with_sweeping(lambda environ, start_response: [b"answer"])
    assert [application({}, None) for _ in range(3)] == [[b"answer"]] * 3
    may_end.set()
    (sweeper,) = retention._sweepers.values()
    sweeper.join()
    assert sweeps == [True]


def test_the_sweeper_goes_on_hourly_through_a_database_that_was_away(monkeypatch, caplog):
    outcomes, waits = [OperationalError("away"), SystemExit()], []

    def sweep():
        raise outcomes.pop(0)

    monkeypatch.setattr(retention, "drop_old_addresses", sweep)
    monkeypatch.setattr(retention.connection, "close", lambda: None)
    monkeypatch.setattr(retention.time, "sleep", waits.append)
    with pytest.raises(SystemExit):
        retention._sweep_forever()
    assert waits == [3600]
    assert "were not dropped" in caplog.text


def test_the_served_application_starts_the_sweeper(monkeypatch):
    starts = []
    monkeypatch.setattr(retention, "start_sweeping", lambda: starts.append(1))
    monkeypatch.setattr(WSGIHandler, "__call__", lambda *request: [])
    import_module("limen.wsgi").application({}, None)
    assert starts
