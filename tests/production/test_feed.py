"""A partner that follows the feed misses nothing, whatever order the workers commit in."""

from concurrent.futures import ThreadPoolExecutor

from tests.production.following import Follower
from tests.servers.clients import Crowd, submit
from tests.servers.processes import wait_until

# Holds one game's inserts at the gate, after they have drawn their change number.
GATE = """
CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
CREATE TRIGGER gate AFTER INSERT ON runs_run
    FOR EACH ROW WHEN (NEW.game = 'tone-deaf') EXECUTE FUNCTION gate();
"""
WAITING = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


def test_the_feed_waits_for_a_worker_that_commits_after_a_later_one(install):
    site = install("scaled")
    follower = Follower(site)
    site.worker(concurrency=2)
    web = site.serve()
    early, late = site.letters(web.port, 2, ["tone-deaf", "timing"])
    site.sql(GATE)
    with ThreadPoolExecutor(1) as pool:
        with site.connect() as gate:
            gate.execute("SELECT pg_advisory_lock(1)")
            submit(web.port, early)
            wait_until(lambda: site.sql(WAITING), "the early run is at the gate")
            submit(web.port, late)
            wait_until(site.count, "the late run has committed")
            reading = pool.submit(follower.catch_up, web)
            wait_until(lambda: reading.done() or len(site.sql(WAITING)) == 2, "the feed is asked")
        reading.result()
    wait_until(lambda: site.count() == 2, "the early run has committed")
    follower.catch_up(web)
    assert follower.ids == [early.id, late.id]


def test_the_feed_gives_each_run_once_while_several_workers_store_them(install):
    site = install("scaled")
    follower = Follower(site)
    site.worker(concurrency=2)
    site.worker(concurrency=2)
    web = site.serve(workers=2)
    letters = site.letters(web.port, 200)
    with Crowd(web.port) as crowd:
        crowd.send(letters)
        while crowd.delivered < len(letters):
            follower.catch_up(web)
        crowd.answers()
    follower.catch_up(web)
    assert sorted(follower.ids) == sorted(letter.id for letter in letters)
