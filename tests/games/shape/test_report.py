import pytest

from tests.games.recall.reading import marks, report_of, stats

pytestmark = pytest.mark.django_db

UPRIGHT = {"x": 0.25, "y": 0.75, "radius": 0.1, "rotation": 0}


@pytest.mark.parametrize("language", ["en", "de", "ar"])
def test_each_guess_is_laid_over_its_target_in_any_language(language):
    page, targets = report_of("shape", lambda target: UPRIGHT, language)
    originals, guesses = marks(page, "glow"), marks(page, "trace")
    assert float(originals[0]["cx"]) == pytest.approx(100 * targets[0]["x"])
    assert guesses[0] == {"cx": "25", "cy": "75", "r": "10"}
    assert guesses[2] == {"points": "25,65 35,75 25,85 15,75"}
    for outlines in (originals, guesses):
        assert [len(each["points"].split()) for each in outlines[1:]] == [3, 4, 5, 10]


def test_the_figures_are_the_mean_drifts():
    def slipped(target):
        x, radius, rotation = target["x"] + 0.03, target["radius"] * 0.9, target["rotation"] + 5
        return target | {"x": x, "radius": radius, "rotation": rotation}

    page, _ = report_of("shape", slipped)
    assert stats(page).items() >= {"Distance": "3%", "Size": "-10%", "Angle": "+4.0°"}.items()
    assert "Your shapes tended to be too small." in page
