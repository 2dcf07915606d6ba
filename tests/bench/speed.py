"""Accepted submits a second, beside the baseline's."""

from copy import copy

from tests.bench import load, tables
from tests.bench.letters import EXPERIMENT, letters
from tests.bench.sites import Baseline, Site, in_turns, rss_mb
from tests.servers.postgres import Postgres
from tests.servers.redis import Redis

WARM_UP_SUBMITS = 64
COLUMNS = ("game", "submits/s", "baseline's", "ratio (range)", "p50 ms", "p99 ms", "baseline's")


def measure(first, second, case, plan):
    in_turns(first, second, [letters(case, min(plan.submits, WARM_UP_SUBMITS))])
    return in_turns(first, second, [letters(case, plan.submits) for _ in range(plan.rounds)])


def prepare(site, plan):
    if any(case.mode == "experiment" for case in plan.cases):
        site.run("create_experiment", EXPERIMENT)


def _compare(title, site, baseline, plan):
    tables.head(title, *COLUMNS)
    client_cores = []
    for case in plan.cases:
        ours, bare = measure(site, baseline, case, plan)
        client_cores += [each.client_cpu_s / each.elapsed_s for each in bare]
        tables.row(
            case,
            f"{load.median_per_s(ours):,.0f}",
            f"{load.median_per_s(bare):,.0f}",
            tables.median_and_range(load.ratios(ours, bare)),
            f"{load.percentile_ms(ours, 50):.0f}",
            f"{load.percentile_ms(ours, 99):.0f}",
            f"{load.percentile_ms(bare, 50):.0f}, {load.percentile_ms(bare, 99):.0f}",
        )
    print(f"\nCores that the clients used against the baseline: {max(client_cores):.2f} at most.")
    for process in site.processes:
        sizes = ", ".join(f"{size:.0f}" for size in rss_mb(process))
        print(f"RSS in MB of {process.name}, parent first: {sizes}.")


def on_sqlite(folder, plan):
    with Site(folder / "limen") as site, Baseline(folder / "baseline") as baseline:
        prepare(site, plan)
        _compare("SQLite", site.open(), baseline.open(), plan)


def on_postgresql(folder, plan):
    plan = copy(plan)
    plan.submits = max(2, plan.submits // 2)  # slower, and measured twice
    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(folder / "limen", postgres.new_database(), redis.url) as site,
        Baseline(folder / "baseline", postgres.new_database()) as baseline,
    ):
        prepare(site, plan)
        site.open()
        baseline.open()
        for workers in ("one worker", "two workers"):
            site.worker()
            _compare(f"PostgreSQL and Redis, {workers}", site, baseline, plan)
        # Without its broker a web process scores the logs itself, which is not what is measured.
        assert "broker is away" not in site.web.log, site.web.log
