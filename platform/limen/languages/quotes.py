"""Turns straight quotes into typographic ones, which can't end an attribute.

Django puts translations on a page unescaped by some ways and escaped by others, so escaping them
in the catalog would show `&quot;` to players. A text with no straight quote and no markup of its
own is safe by every way.
"""

import re

from limen.languages.placeholders import TAG

_HEBREW = "[\u05d0-\u05ea]"
_RULES = [
    (re.compile(pattern), mark)
    for pattern, mark in (
        (rf'(?<={_HEBREW})"(?={_HEBREW}{{1,2}}\b)', "״"),  # in an abbreviation
        (r'"([^"]*)"', r"“\1”"),
        (r'(„[^"“”]*)"', r"\1“"),
        ('"', "”"),
        (r"(?<!\w)'(?![nst] )(\S(?:[^']*\S)?)'(?![A-Za-z])", r"‘\1’"),  # not Afrikaans 'n
        (f"(?<={_HEBREW})'", "׳"),
        ("'", "’"),
    )
]


def curled(text: str, locale: str) -> str:
    if "'" not in text and '"' not in text:
        return text
    tags = iter(TAG.findall(text))
    text = TAG.sub("\0", text)
    if locale == "uz":  # o‘ and g‘ are letters
        text = re.sub("(?<=[OoGg])'", "‘", text)
    for pattern, mark in _RULES:
        text = pattern.sub(mark, text)
    return re.sub("\0", lambda _: next(tags), text)
