import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

import limen
from games.tone_deaf.game import ToneDeaf
from limen.runs import registry
from limen.runs.contract import Game


class Unfinished(Game):
    slug = "unfinished"
    title = "Unfinished"


class Squatter(ToneDeaf):
    slug = "privacy"


def config(game_class, path=None):
    path = path or apps.get_app_config("tone_deaf").path
    return SimpleNamespace(name="sample", label="tone_deaf", path=path, game_class=game_class)


def test_a_game_that_lacks_parts_fails_naming_each(tmp_path):
    with pytest.raises(ImproperlyConfigured) as failure:
        registry.build(config(f"{__name__}.Unfinished", tmp_path))
    for part in ("instructions", "caveats", "rules", "headline", "method.html", "play.js"):
        assert part in str(failure.value)


@pytest.mark.parametrize(
    ("game_class", "cause"),
    [(f"{__name__}.Squatter", "slug"), ("pathlib.Path", "not a Game"), ("no.Such", "can't load")],
)
def test_a_game_that_cannot_be_served_fails_with_the_cause(game_class, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        registry.build(config(game_class))


@pytest.mark.parametrize("game", registry.installed().values(), ids=lambda game: game.slug)
def test_the_platform_names_no_game(game):
    # A slug such as "color" is also an everyday word, so look for it where it would be a name.
    names = f"{game.slug}|{game.label}"
    named = re.compile(rf"""["'/]({names})["'/]|(games|scoring)\.({names})\b|{game.title}\b[^:-]""")
    sources = [
        path
        for path in Path(limen.__file__).parent.rglob("*")
        if path.suffix in {".py", ".js", ".html"}
    ]
    assert len(sources) > 20
    assert [path.name for path in sources if named.search(path.read_text())] == []
