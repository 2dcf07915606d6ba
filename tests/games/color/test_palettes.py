import pytest

from games.color.models import Palette
from limen.runs.replay import Replay
from tests.games.recall.boards import at, challenge_from
from tests.players import attempt, play

pytestmark = pytest.mark.django_db

ADMIN = "/admin/color/palette/"
COLORS = [{"h": 72 * index, "s": 90 - index, "b": 80 + index} for index in range(5)]


@pytest.fixture(autouse=True)
def _the_day_before():
    with at("2030-05-01T23:00"):
        yield


@pytest.fixture
def admin(_the_day_before, client, admin_user, settings):
    settings.SESSION_COOKIE_AGE = 10**9
    client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def palette():
    return Palette.objects.create(date="2030-05-02", colors=COLORS)


def filled(**changes):
    cells = {f"colors_{n}_{key}": color[key] for n, color in enumerate(COLORS, 1) for key in "hsb"}
    return {"date": "2030-05-02", **cells, **changes}


def targets(**options):
    return attempt("color", **{"mode": "daily"} | options).stimuli["rounds"]


def test_a_pinned_palette_is_that_days_daily_and_nothing_else(admin):
    assert admin.post(f"{ADMIN}add/", filled()).status_code == 302
    assert targets() != COLORS
    with at("2030-05-02T00:00"):
        assert targets() == targets(difficulty="hard") == COLORS
        assert targets(mode="solo") != COLORS
    with at("2030-05-03T00:00"):
        assert targets() != COLORS


def test_a_palette_can_be_for_one_difficulty(admin):
    admin.post(f"{ADMIN}add/", filled(difficulty="hard"))
    with at("2030-05-02T00:00"):
        assert targets(difficulty="hard") == COLORS != targets()


def test_a_run_and_its_challenge_keep_the_palette(palette):
    with at("2030-05-02T12:00"):
        played = play("color", mode="daily")
    palette.delete()
    assert Replay(played.run).rescored() == played.run.result
    assert targets(mode="challenge", challenge=challenge_from(played)) == COLORS


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"date": "2030-05-01"}, "2030-05-01 has begun in UTC"),
        ({"date": "2030-05-02"}, "That date has a palette already."),
        ({"colors_2_h": 361}, "Color 2: hue must be a whole number from 0 to 360."),
        ({"colors_5_b": ""}, "Color 5: brightness must be a whole number from 0 to 100."),
        ({"colors_1_s": "1.5"}, "Color 1: saturation must be a whole number from 0 to 100."),
    ],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(admin, palette, changes, error):
    page = admin.post(f"{ADMIN}add/", filled(**{"date": "2030-06-01"} | changes)).content.decode()
    assert error in page
    assert 'name="colors_4_h" value="216"' in page
    assert Palette.objects.count() == 1


def test_a_palette_can_be_changed_and_deleted_before_its_day(admin, palette):
    change = f"{ADMIN}{palette.pk}/change/"
    assert 'name="colors_4_h" value="216"' in admin.get(change).content.decode()
    admin.post(change, filled(colors_1_h=5))
    assert Palette.objects.get().colors[0]["h"] == 5
    admin.post(f"{ADMIN}{palette.pk}/delete/", {"post": "yes"})
    assert not Palette.objects.exists()


def test_a_begun_days_palette_can_only_be_looked_at(admin, palette):
    change = f"{ADMIN}{palette.pk}/change/"
    in_bulk = {"action": "delete_selected", "_selected_action": palette.pk, "post": "yes"}
    with at("2030-05-02T00:00"):
        assert admin.post(change, filled(date="2030-06-01")).status_code == 403
        assert admin.post(f"{ADMIN}{palette.pk}/delete/", {"post": "yes"}).status_code == 403
        assert admin.post(ADMIN, in_bulk).status_code == 403
        assert "Hue 216, saturation 87, brightness 83" in admin.get(change).content.decode()
    assert Palette.objects.get().colors == COLORS
