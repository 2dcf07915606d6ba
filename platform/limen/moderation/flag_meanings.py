"""What each flag means, and how an honest player comes by it."""

from typing import NamedTuple

from limen.runs.flags import MANY_RUNS, MANY_RUNS_WINDOW_H, STEADIEST_HAND_SD_MS, Flag


class Meaning(NamedTuple):
    title: str
    cause: str
    innocent_cause: str


MEANINGS = {
    Flag.many_runs_from_address: Meaning(
        "Many runs from address",
        f"The {MANY_RUNS}th run or later from one address within {MANY_RUNS_WINDOW_H} hours.",
        "A school, an office or a keen player does this too.",
    ),
    Flag.no_visitor_id: Meaning(
        "No visitor id",
        "The browser sent no visitor id.",
        "Its storage may be blocked, or it may be a partner's own front end.",
    ),
    Flag.tab_switches: Meaning(
        "Tab switches",
        "The page was hidden during the run.",
        "A call or a notification is enough.",
    ),
    Flag.automated_browser: Meaning(
        "Automated browser",
        "The browser said that a program controls it.",
        "Tests of the site do this too.",
    ),
    Flag.impossible_speed: Meaning(
        "Impossible speed",
        "The log came back sooner than the stimuli take to play, by the server's clock.",
        "An honest run gets this only if the server's clock jumps.",
    ),
    Flag.no_input_events: Meaning(
        "No input events",
        "The browser counted no real key press or touch.",
        "Some assistive software, and a partner's own front end, send none.",
    ),
    Flag.regular_timing: Meaning(
        "Regular timing",
        f"Its timings vary by less than {STEADIEST_HAND_SD_MS:g} ms: steadier than a hand.",
        "A browser that rounds its clock for privacy can cause it.",
    ),
}


def meanings(flags: int) -> list[Meaning]:
    return [MEANINGS[flag] for flag in Flag(flags)]
