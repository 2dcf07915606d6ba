import pytest
from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE, inspect
from tests.games.sbti.packs import file_bytes, imported


def choose_file(page, data):
    page.set_input_files("#file", {"name": "p.json", "mimeType": "text/plain", "buffer": data})


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_an_admin_mends_a_pack_imports_it_and_makes_it_the_default(visitor, admin_user, device):
    imported()
    page = visitor(device)
    page.goto("/admin/sbti/storedpack/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", "password")
    page.keyboard.press("Enter")
    choose_file(page, b" " * 5_000_001)
    assert "over 5 MB" in page.locator("#file").evaluate("(input) => input.validationMessage")
    choose_file(page, file_bytes({"/fallback": "WHO", "/questions/3/text": ""}))
    page.click("#import")
    expect(page.locator("#problems li")).to_have_count(2)
    inspect(page, "sbti-admin-problems")
    choose_file(page, file_bytes({"/version": "2"}))
    page.click("#import")
    expect(page.locator(".messagelist")).to_contain_text("version 2, is imported")
    page.select_option("#slug", "small")
    page.click("#save")
    expect(page.locator(".titled", has_text="small")).to_contain_text("Default")
    page.click("a[href$='/limen/']")
    expect(page.locator(".type")).to_have_count(27)
    inspect(page, "sbti-admin-pack")
