import pytest

from games.recall.report import usual_score
from tests.games.recall.boards import hide, perfect, report
from tests.players import attempt, play

pytestmark = pytest.mark.django_db


def test_the_usual_score_is_the_t_interval_times_five():
    # Mean 7, SD 1.5811, t 2.1318: 7 ± 1.5074 a round, so 27.46 to 42.54.
    assert usual_score([5, 6, 7, 8, 9]) == (27, 43)


def test_the_usual_score_stays_on_the_scale():
    assert usual_score([10, 10, 10, 10, 0])[1] == 50
    assert usual_score([0, 0, 0, 0, 10])[0] == 0


def test_five_equal_rounds_give_no_range():
    assert "Your usual score" in report(play("color"))
    assert "Your usual score" not in report(perfect())


@pytest.mark.parametrize(("times_shown", "is_told"), [(None, False), (1, False), (2, True)])
def test_a_second_look_is_on_the_report(times_shown, is_told):
    played = attempt("color")
    played.log["rounds"][2]["times_shown"] = times_shown
    played.submit()
    assert ("A round was interrupted" in report(played)) == is_told


def test_a_hidden_runs_boards_are_gone_with_its_report(client):
    played = play("color", mode="daily")
    hide(played)
    assert client.get(f"/en/runs/{played.id}/boards/").status_code == 404
