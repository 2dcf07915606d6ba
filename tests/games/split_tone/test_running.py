"""Running an experiment from the admin, and by command."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.split_tone.models import Experiment, Files
from scoring import split_tone
from tests.games.split_tone.answers import answer, public, spoil

ADMIN = "/admin/split_tone/experiment/"
YEAR = timezone.now().year + 2
FORM = {"slug": "spring", "timbre": "sine", "closes_at_0": f"{YEAR}-01-31", "closes_at_1": "12:00"}


def test_an_admin_runs_an_experiment_without_a_shell(admin_client):
    assert "never be edited" in admin_client.get(f"{ADMIN}add/").text
    assert admin_client.post(f"{ADMIN}add/", FORM).status_code == 302
    experiment = Experiment.objects.get()
    assert public(experiment)["closes_at"] == f"{YEAR}-01-31T12:00:00Z"
    assert public(experiment)["generator"]["harmonics"] == [1]
    sent = answer(experiment)

    page = admin_client.get(f"{ADMIN}{experiment.pk}/change/").text
    reveal_url = re.search(r'href="([^"]+)">Reveal…', page)[1]
    assert "revealed early" in admin_client.get(reveal_url).text
    assert public(experiment)["state"] == "open"

    done = admin_client.post(reveal_url, follow=True).text
    assert "spring is revealed" in done
    assert "Reveal…" not in done
    assert sent.run.result["sealed"] is False
    assert "already revealed" in admin_client.post(reveal_url, follow=True).text


def test_the_admin_says_when_a_reveal_is_void(admin_client, experiment):
    spoil(experiment, "audio")
    page = admin_client.post(f"{ADMIN}{experiment.pk}/reveal/", follow=True).text
    assert "spring is void" in page


def test_not_even_a_superuser_can_edit_or_delete_one(admin_client, experiment):
    before = public(experiment)
    assert admin_client.post(f"{ADMIN}{experiment.pk}/change/", FORM).status_code == 403
    assert admin_client.post(f"{ADMIN}{experiment.pk}/delete/", {"post": "yes"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": experiment.pk, "post": "yes"}
    admin_client.post(ADMIN, chosen)
    assert public(experiment) == before


def test_revealing_takes_its_permission(client, experiment, django_user_model):
    url = f"{ADMIN}{experiment.pk}/reveal/"
    assert "/login/" in client.post(url)["Location"]
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_experiment"))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    assert client.post(url).status_code == 403
    assert public(experiment)["state"] == "open"


def test_a_detuned_note_stops_publication(admin_client, monkeypatch):
    render = split_tone.render_wav

    def detuned(key, timbre):
        played = key.model_copy(deep=True)
        played.trials[5].melodies[1].notes_hz[1] *= 2 ** (0.1 / 1200)
        return render(played, timbre)

    monkeypatch.setattr(split_tone, "render_wav", detuned)
    page = admin_client.post(f"{ADMIN}add/", FORM).text
    assert "the middle note of melody B in trial 6 is +0.100 cents" in page
    assert not Experiment.objects.exists()
    assert not Files.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create_experiment", "spring"], "slug: .* already exists"),
        (["create_experiment", "a b"], "slug: Enter a valid"),
        (["create_experiment", "a" * 51], "at most 50 characters"),
        (["create_experiment", "x", "--closes-at", "2001-01-01"], "must be in the future"),
        (["create_experiment", "x", "--closes-at", "soon"], "closes_at: Enter a valid date"),
        (["create_experiment", "x", "--closes-at", "9999-12-31T23:00-05:00"], "within 10 years"),
        (["reveal_experiment", "autumn"], "no experiment 'autumn'. There are: spring"),
        (["simulate_crowds", "--listeners", "0"], "at least 1"),
    ],
)
def test_a_command_names_what_is_wrong(experiment, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command(*arguments)
    assert Experiment.objects.count() == 1


def test_creating_prints_the_hashes_and_the_closing_time_in_utc(db, capsys):
    call_command("create_experiment", "spring", "--closes-at", f"{YEAR}-01-31T12:00+02:00")
    experiment, printed = Experiment.objects.get(), capsys.readouterr().out
    for part in (experiment.audio_sha256, experiment.key_sha256, f"{YEAR}-01-31 10:00 UTC"):
        assert part in printed


def test_simulated_crowds_are_printed_for_each_liking_for_b(capsys):
    call_command("simulate_crowds", experiments=5, listeners=10)
    rows = capsys.readouterr().out.splitlines()[2:]
    assert [row.split()[0] for row in rows] == ["33%", "40%", "50%"]
