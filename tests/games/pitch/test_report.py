import pytest

from tests.games.recall.reading import marks, report_of, stats

pytestmark = pytest.mark.django_db


def fifty_cents_inwards(target):
    return {"hz": target["hz"] * 2 ** ((50 if target["hz"] < 1000 else -50) / 1200)}


@pytest.mark.parametrize(("hz", "word", "is_above"), [(1200, "high", True), (80, "low", False)])
def test_a_guess_is_drawn_on_the_side_that_the_sentence_names(hz, word, is_above):
    page, _ = report_of("pitch", lambda target: {"hz": hz})
    assert f"Your tones tended to be too {word}." in page
    heights = sorted(float(dot["cy"]) for dot in marks(page, "solid"))
    assert (heights[2] < float(marks(page, "glow")[0]["y"])) == is_above
    assert 0 < heights[0] <= heights[4] < 200  # even four octaves off


def test_the_errors_are_in_cents_for_each_third_of_the_range():
    figures = stats(report_of("pitch", fifty_cents_inwards)[0])
    for label in ("Average error", "Low tones", "Middle tones", "High tones"):
        assert figures[label] == "50 cents"
    assert figures["Tendency"] in ("+50 cents", "+30 cents")  # one tone may lie above 1000 Hz


def test_a_german_report_has_commas_in_its_text_and_none_in_its_plot():
    page, _ = report_of("pitch", lambda target: {"hz": 333.6}, "de")
    assert "333,6 Hz" in page
    assert len({float(dot["cy"]) for dot in marks(page, "solid")}) > 1
