import re
from io import StringIO

import pytest
from django.core.management import call_command

from scoring.tone_deaf.staircase import Staircase
from tests.players import attempt

pytestmark = pytest.mark.django_db
OPPOSITE = {"higher": "lower", "lower": "higher"}


def report(client, right_or_wrong, language="en", **parts):
    played = attempt(language=language)
    staircase = Staircase()
    played.log |= {"pitch": [], **parts}
    for pair, mark in zip(played.stimuli["pitch"], right_or_wrong, strict=False):
        answer = pair["direction"] if mark == "R" else OPPOSITE[pair["direction"]]
        trial = {"first_hz": pair["first_hz"], "step_cents": staircase.step_cents, "answer": answer}
        played.log["pitch"].append(trial)
        staircase.record(mark == "R")
    return client.get(played.submit().json()["url"]).text


def test_the_report_leads_with_the_threshold_and_says_how_sure_it_is(client):
    page = report(client, "RRWRRWRRWRRWRRWRR")  # 59.46 cents
    assert '<span class="figure">59</span>' in page
    low, high = map(float, re.search(r"between ([\d.]+) and ([\d.]+) cents", page).groups())
    assert low < 59 < high
    assert page.count('<svg class="plot"') == 3
    assert "diagnosis of amusia" in page


@pytest.mark.parametrize(("mark", "words"), [("R", "smallest gaps"), ("W", "large gaps")])
def test_beyond_a_bound_it_leads_with_words_and_claims_no_number(client, mark, words):
    page = report(client, mark * 60)
    assert "Beyond what this test can measure" in page
    assert words in page
    assert "probably between" not in page


@pytest.mark.parametrize("taps_ms", [[], [5], [5] * 4, [0, 1e-300, 2e-300, 1e15], list(range(900))])
def test_any_accepted_taps_can_be_drawn(client, taps_ms):
    turns = [{"pattern": index, "taps_ms": taps_ms} for index in range(5)]
    page = report(client, "R" * 60, rhythm=turns, notes=[])
    assert "too many or too few taps" in page
    assert not re.search(r"\b(nan|inf)\b", page)
    assert "Random guesses" not in page


def test_german_text_has_a_decimal_comma_and_its_plots_do_not(client):
    page = report(client, "RRWRRWRRWRRWRRWRR", language="de")
    assert "<td>70,7</td>" in page
    coordinates = re.findall(r' (?:c?[xy]\d?|r|width|height)="([^"]*)"', page)
    assert any("." in value for value in coordinates)
    assert all(re.fullmatch(r"-?[\d.]+", value) for value in coordinates)


def test_the_command_prints_the_figures_of_simulated_listeners():
    out = StringIO()
    call_command("simulate_listeners", runs=300, stdout=out)
    pooled = next(line for line in out.getvalue().splitlines() if "pooled" in line)
    bias, error, coverage, width, _ = map(float, pooled.replace("%", "").split()[-5:])
    assert 0.8 < bias < 1.1
    assert 1 < error < 2 < width
    assert 85 <= coverage <= 95
