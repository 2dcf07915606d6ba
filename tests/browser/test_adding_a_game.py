"""The game in docs/adding-a-game.md, written out from that page and installed beside Limen."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.servers.installation import Installation

PAGE = Path(__file__).parents[2] / "docs/adding-a-game.md"
PASSWORD = "a password for this test"


@pytest.fixture
def site(tmp_path):
    files = re.findall(r'```\w+ title="(.+?)"\n(.*?)```', PAGE.read_text(), re.DOTALL)
    for name, content in files:
        path = tmp_path / "dots" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    packages = str(tmp_path / "packages")
    install = ["pip", "install", "--no-build-isolation", "--target", packages, "./dots"]
    subprocess.run([sys.executable, "-m", *install], cwd=tmp_path, check=True)
    with Installation(tmp_path, PYTHONPATH=packages, DJANGO_SUPERUSER_PASSWORD=PASSWORD) as site:
        yield site


def test_a_game_from_outside_is_in_the_portal_api_admin_and_exports(site, browser):
    site.run("createsuperuser", "--no-input", "--username", "admin", "--email", "")
    key = site.run("add_partner", "lab").stdout.split()[-1]
    address = f"http://127.0.0.1:{site.serve().port}"

    page = browser.new_page(base_url=address)
    page.goto("/en/?partner=lab&ref=17")
    page.get_by_role("link", name="Dots").click()
    page.click("#start")
    expect(page.locator("#guess")).to_be_focused()
    shown = page.locator("#dots").text_content().count("●")
    page.keyboard.type(f"{shown + 3}\n")
    expect(page.locator(".figure")).to_have_text("7")
    run_id = page.url.split("/")[-2]

    def get(path):
        headers = {"Authorization": f"Bearer {key}"}
        return requests.get(f"{address}/api/v1/{path}", headers=headers, timeout=60)

    def only_row(name):
        (row,) = csv.DictReader(
            get(f"partner/export/{name}").content.decode("utf-8-sig").splitlines()
        )
        return row

    assert "dots" in [game["slug"] for game in get("games/").json()]
    assert "How many dots to show." in get("schema/").text
    assert {run_id, "17", "7.0"} <= set(only_row("runs.csv").values())
    assert {run_id, str(shown), str(shown + 3)} <= set(only_row("trials.csv").values())

    page.goto("/admin/runs/run/?game=dots")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(f"tbody a[href*='{run_id}']").first).to_be_visible()
