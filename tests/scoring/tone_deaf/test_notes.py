import pytest

from scoring.tone_deaf import notes
from scoring.tone_deaf.records import NoteAnswer
from tests.scoring.tone_deaf.logs import honest_log, scored


def test_worked_notes():
    played = [60, 71, 48, 83, 66, 57, 62, 76, 53, 80, 51, 70]
    answers = [0, 0, 11, 11, 0, 9, 4, 4, 5, 7, 9, 10]
    named = [NoteAnswer(midi=m, answer=a) for m, a in zip(played, answers, strict=True)]
    assert notes.result(named).model_dump() == {"score_percent": 68.75, "exact": 6, "near": 3}


def test_only_the_name_and_its_neighbors_earn_credit():
    assert [notes.credit(60, answer) for answer in range(12)] == [1, 0.75, *[0] * 9, 0.75]


@pytest.mark.parametrize("skipped", [{}, {"notes": []}])
def test_skipped_notes_give_no_result(skipped):
    log = honest_log()
    del log["notes"]
    assert scored(log | skipped).notes is None
