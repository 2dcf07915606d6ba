import io

import pytest
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from limen.partners.models import Key, Partner
from tests.limen.partners.calling import EXPORTS, copies
from tests.players import play, problem

pytestmark = pytest.mark.django_db
ROUTES = ["runs/", f"runs/{'0' * 8}-0000-0000-0000-{'0' * 12}/", *(f"export/{f}" for f in EXPORTS)]


def command(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().splitlines()


def feed(client, authorization):
    return client.get("/api/v1/partner/runs/", headers={"Authorization": authorization})


@pytest.mark.parametrize(("flags", "seen"), [([], 0), (["--all-runs"], 1)])
def test_add_partner_prints_a_working_key_last(client, flags, seen):
    play()
    key = command("add_partner", "lab", *flags)[-1]
    assert len(feed(client, f"Bearer {key}").json()["results"]) == seen


def test_a_keys_secret_is_not_stored(lab):
    stored = serializers.serialize("json", [*Partner.objects.all(), *Key.objects.all()])
    assert lab.key[-32:] not in stored


@pytest.mark.parametrize("route", ROUTES)
def test_a_revoked_key_gets_401(lab, route):
    Key.objects.all().revoke()
    assert problem(lab.get(route))[0] == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic {key}", "Bearer é\x00"])
def test_a_missing_or_unknown_key_gets_401(client, lab, header):
    response = feed(client, header.format(key=lab.key))
    assert problem(response)[0] == 401
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_signed_in_admin_is_no_partner(admin_client):
    assert problem(admin_client.get("/api/v1/partner/runs/"))[0] == 401


def test_a_partner_that_is_off_gets_401(lab):
    Partner.objects.update(is_on=False)
    assert problem(lab.get("runs/"))[0] == 401


def test_a_key_can_be_replaced_with_no_gap(client, lab):
    old, new = lab.key, command("partner_keys", "lab", "--add")[-1]
    assert [feed(client, f"Bearer {key}").status_code for key in (old, new)] == [200, 200]
    listed = command("partner_keys", "lab", "--revoke", old.rpartition("_")[0])
    assert [feed(client, f"Bearer {key}").status_code for key in (old, new)] == [401, 200]
    assert ["revoked" in line for line in listed] == [False, True]
    assert all("last used" in line for line in listed)


def test_revoking_needs_one_of_that_partners_keys(lab, rival):
    with pytest.raises(CommandError, match="no key in use"):
        command("partner_keys", "lab", "--revoke", rival.partner.keys.get().prefix)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lab"], "lab exists"),
        (["Big Lab"], "small letters"),
        (["new\n"], "small letters"),
        (["new", "--return-url", "javascript:alert(1)"], "starts with https://"),
        (["new", "--return-url", "{ref}"], "starts with https://"),
        (["new", "--return-url", "https://{ref}.example.org/"], "host"),
    ],
)
def test_add_partner_names_what_is_wrong(lab, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command("add_partner", *arguments)
    assert (Partner.objects.count(), Key.objects.count()) == (1, 1)


def test_a_slug_that_runs_carry_cannot_be_taken():
    copies(play(), 1, partner="former")
    with pytest.raises(CommandError, match="Stored runs carry this slug"):
        command("add_partner", "former")


def test_a_slug_cannot_be_changed(lab):
    lab.partner.slug = "other"
    with pytest.raises(ValidationError, match="can't be changed"):
        lab.partner.full_clean()
