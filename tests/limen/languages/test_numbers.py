import json
import shutil
import subprocess
from datetime import date
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.utils.translation import override

from limen.languages.numbers import day, number, percent
from limen.languages.table import LANGUAGES
from limen.languages.templatetags.languages import number_format


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "1,234,567.9"),
        ("de", "1.234.567,9"),
        ("fr", "1\u202f234\u202f567,9"),
        ("hi", "12,34,567.9"),
        ("bn", "১২,৩৪,৫৬৭.৯"),
        ("mr", "१२,३४,५६७.९"),
        ("fa", "۱٬۲۳۴٬۵۶۷٫۹"),
        ("my", "၁,၂၃၄,၅၆၇.၉"),
    ],
)
def test_a_number_has_its_languages_digits_and_separators(code, text):
    with override(code):
        assert number(1234567.89, 1) == text


def test_spanish_groups_from_five_digits():
    with override("es"):
        assert (number(1234), number(12345)) == ("1234", "12.345")


@pytest.mark.parametrize(("code", "text"), [("en", "-25%"), ("de", "-25\xa0%"), ("tr", "-%25")])
def test_the_percent_sign_has_its_languages_place(code, text):
    with override(code):
        assert percent(-0.25) == text


def test_what_rounds_to_zero_has_no_sign():
    with override("en"):
        assert [number(x, 1, signed=True) for x in (-0.04, 0.04, 0.25)] == ["0.0", "0.0", "+0.3"]


@pytest.mark.parametrize(("code", "text"), [("de", "4.3.2026"), ("bn", "৪/৩/২০২৬")])
def test_a_day_is_in_its_languages_figures(code, text):
    with override(code):
        assert day(date(2026, 3, 4)) == text


def test_a_german_plot_reads_with_a_comma_and_is_placed_with_a_point():
    template = Template('{% load languages %}<text x="{{ x }}">{{ x|number:1 }}</text>')
    with override("de"):
        assert template.render(Context({"x": 33.6})) == '<text x="33.6">33,6</text>'


IN_NODE = """
import { readFileSync } from "node:fs";
const { script, formats, values } = JSON.parse(readFileSync(0, "utf8"));
const written = [];
for (const [index, numbers] of formats.entries()) {
  globalThis.document = { documentElement: { dataset: { numbers } } };
  const url = `data:text/javascript,${encodeURIComponent(script)}//${index}`;
  const { number, percent, day } = await import(url);
  const each = (x) => [number(x), number(x, 2, { signed: true }), percent(x)];
  written.push([values.map(each), day(new Date(2026, 2, 4))]);
}
console.log(JSON.stringify(written));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_script_writes_what_the_server_does_in_every_language():
    values = [0, 0.5, 2.5, -0.004, 0.125, 1.005, -33.6, 999.996, 1234, -12345.678, 123456789]
    formats, expected = [], []
    for code in LANGUAGES:
        with override(code):
            formats.append(number_format())
            texts = [[number(x), number(x, 2, signed=True), percent(x)] for x in values]
            expected.append([texts, day(date(2026, 3, 4))])
    script = Path(finders.find("limen/numbers.js")).read_text(encoding="utf-8")
    job = json.dumps({"script": script, "formats": formats, "values": values}).encode()
    output = subprocess.check_output(["node", "--input-type=module", "-e", IN_NODE], input=job)
    assert json.loads(output) == expected
