"""An experiment's answers, as a partner gets them before and after the reveal."""

import pytest

from games.split_tone.creating import create_experiment
from games.split_tone.revealing import reveal
from tests.games.split_tone.answers import answer, right_letters, with_score
from tests.limen.partners.calling import Follower, hide


@pytest.fixture
def experiment(db):
    return create_experiment("spring")


def test_a_sealed_answer_shows_its_stamp_and_no_letters_score_or_salt(
    client, lab, archive, experiment
):
    letters = right_letters(experiment)
    played = answer(experiment, letters, "instrument", partner="lab")
    owners = client.get(played.url, headers=played.as_owner).json()["result"]
    for caller in (lab, archive):
        run = caller.run(played)
        assert run["result"] == {"sealed": True, "stamp": owners["stamp"]}
        assert (run["sealed"], run["figure"], "log" in run) == (True, None, False)
        assert caller.rows("trials.csv") == []
        seen = caller.everything(played)
        assert [each for each in (letters, owners["salt"], "instrument") if each in seen] == []


def test_followers_get_each_visible_answer_again_at_the_reveal(lab, archive, experiment):
    letters = right_letters(experiment)
    runs = [answer(experiment, with_score(letters, score), partner="lab") for score in (7, 3, 5, 1)]
    followers = [Follower(lab, limit=1), Follower(archive, limit=2)]
    assert [len(follower.catch_up()) for follower in followers] == [4, 4]
    hide(runs[2])
    runs[3].erase()
    reveal(experiment)
    for follower in followers:
        scores = {id: run["result"]["test_correct"] for id, run in follower.catch_up().items()}
        assert scores == {runs[0].id: 7, runs[1].id: 3}
    assert lab.run(runs[0])["log"] == runs[0].log
    assert len(lab.rows("trials.csv")) == 2 * 13
