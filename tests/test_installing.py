"""Limen as a host gets it: built, installed outside the checkout, and started with no set-up."""

import os
import re
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import requests

from limen.runs import registry
from limen.runs.intake import log_json
from scoring import tone_deaf
from scoring.draws import Draws
from scoring.tone_deaf import simulated

CHECKOUT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("This copy of the source is not a git checkout.")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def address(request, tmp_path):
    """Of an installed `limen serve`. Its dependencies are borrowed, so nothing is downloaded."""
    home = tmp_path / "venv"
    venv.create(home)
    borrowed = "\n".join(site.getsitepackages())
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(borrowed)
    install = ["-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(home / "bin/python", *install, request.param(tmp_path), cwd=tmp_path)
    environment = {"PATH": os.environ["PATH"], "LIMEN_DATA_DIR": str(tmp_path / "new/data")}
    is_installed = f"import limen; assert limen.__file__.startswith({str(home)!r})"
    run(home / "bin/python", "-c", is_installed, cwd=tmp_path, env=environment)
    command = [home / "bin/limen", "serve", "--port", "0", "--workers", "1"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()


def fetch_with_assets(url):
    """Follows stylesheets, scripts and their imports. Returns the page, and every address read."""
    texts, waiting = {}, [url]
    while waiting:
        response = requests.get(here := waiting.pop(), timeout=60)
        assert response.status_code == 200, here
        texts[here] = response.text
        links = re.findall(r'(?:href="|src="|from ")((?:/static/|\.\.?/)[^"]+)', response.text)
        waiting += {requests.compat.urljoin(here, link) for link in links} - {*texts, *waiting}
    return texts[url], texts.keys()


def test_an_installed_copy_serves_every_game_and_scores_a_run(address):
    for slug in registry.installed():
        _, fetched = fetch_with_assets(f"{address}/en/{slug}/")
        assert {f"{address}/static/limen/{name}" for name in ("site.css", "play.js")} <= fetched
    fetch_with_assets(f"{address}/admin/login/")

    api = f"{address}/api/v1/games/tone-deaf"
    issued = requests.post(f"{api}/tickets/", timeout=60).json()
    log = simulated.play(tone_deaf.Stimuli.model_validate(issued["stimuli"]), Draws(1))
    body = {"ticket": issued["ticket"], "log": log_json(log)}
    stored = requests.post(f"{api}/runs/", json=body, timeout=60)
    assert stored.status_code == 201
    assert 'class="plot"' in fetch_with_assets(stored.json()["url"])[0]
