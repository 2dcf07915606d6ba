"""Moderation of a real sealed experiment."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.split_tone.creating import create_experiment
from games.split_tone.revealing import reveal
from tests.games.split_tone.answers import answer, public, right_letters
from tests.limen.moderation.staff import RUNS, act, page_of, text


@pytest.fixture
def experiment():
    return create_experiment("halves")


def rescore():
    printed = StringIO()
    call_command("rescore", "--apply", "--check", stdout=printed, verbosity=0)
    return printed.getvalue()


def test_an_answer_stays_sealed_in_the_admin_and_through_rescoring_until_the_reveal(
    admin_client, experiment
):
    letters = right_letters(experiment)
    sent = answer(experiment, letters)
    run = sent.run

    def everything():
        urls = (RUNS, page_of(run), f"{RUNS}{run.id}/report/", f"{RUNS}{run.id}/erase/")
        return "".join(text(admin_client.get(url)) for url in urls)

    assert "Sealed: 1." in rescore()
    assert sent.run.result == run.result
    sealed = everything()
    assert not [
        each for each in (letters, run.log_hash, run.secret, "test_correct") if each in sealed
    ]

    reveal(experiment)
    assert "Same: 1." in rescore()
    revealed = everything()
    assert letters in revealed
    assert '"test_correct": 10' in revealed
    assert run.secret not in revealed


def test_a_hidden_answer_is_left_out_of_the_results(moderator, experiment):
    answer(experiment, visitor="a")
    act(moderator, "hide", answer(experiment, visitor="b"))
    reveal(experiment)
    assert public(experiment)["results"]["ears"]["answers"] == 1
