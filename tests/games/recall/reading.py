"""Plays a recall game with chosen guesses, and reads the report's figures and marks."""

import re

from tests.games.recall.boards import report
from tests.players import attempt


def report_of(game, guess_for, language="en"):
    """The page, and the targets."""
    played = attempt(game)
    played.log = {"rounds": [guess_for(target) for target in played.stimuli["rounds"]]}
    assert played.submit().status_code == 201
    return report(played, language), played.stimuli["rounds"]


def stats(page):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page))


def marks(page, css):
    """The attributes of each such mark in the page's plots."""
    plots = "".join(re.findall(r'<svg class="plot".*?</svg>', page))
    tags = re.findall(rf'<\w+ class="{css}"([^>]*)>', plots)
    return [dict(re.findall(r'([\w-]+)="([^"]*)"', tag)) for tag in tags]
