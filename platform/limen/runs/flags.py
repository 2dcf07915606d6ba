"""Quality flags: hints for an admin. They never block or change a result."""

import math
from enum import IntFlag

from limen.runs.client import Client
from scoring.records import Pace

MANY_RUNS = 10
MANY_RUNS_WINDOW_H = 24
# Practised drummers vary by some 10 ms from tap to tap, and response times by far more.
STEADIEST_HAND_SD_MS = 2.0
FEWEST_TIMINGS = 5


class Flag(IntFlag):
    """Stored as bits, so a value never changes."""

    many_runs_from_address = 1
    no_visitor_id = 2
    tab_switches = 4
    automated_browser = 8
    impossible_speed = 16
    no_input_events = 32
    regular_timing = 64


def _too_steady(timings_ms: list[float]) -> bool:
    if len(timings_ms) < FEWEST_TIMINGS:
        return False
    mean_ms = sum(timings_ms) / len(timings_ms)
    spread_ms = math.hypot(*(timing - mean_ms for timing in timings_ms))
    return spread_ms / math.sqrt(len(timings_ms) - 1) < STEADIEST_HAND_SD_MS


def flags_for(client: Client, pace: Pace, duration_s: float, earlier_runs: int) -> Flag:
    """`duration_s` is by the server's clock; `earlier_runs` are this address's, in the window."""
    raised = {
        Flag.many_runs_from_address: earlier_runs + 1 >= MANY_RUNS,
        Flag.no_visitor_id: not client.visitor_id,
        Flag.tab_switches: client.tab_switches,
        Flag.automated_browser: client.webdriver,
        Flag.impossible_speed: duration_s < pace.least_s,
        Flag.no_input_events: not client.input_events,
        Flag.regular_timing: any(map(_too_steady, pace.hand_timings_ms)),
    }
    return Flag(sum(flag for flag, holds in raised.items() if holds))
