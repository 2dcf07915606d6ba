"""Makes one string of all the ways to write a name that a reader takes for the same."""

import unicodedata

import regex

MAX_KEY_CHARACTERS = 200
RIGHT_TO_LEFT_OVERRIDE = "\u202e"
# Spaces, whatever draws nothing, the blank Braille cell, and the dot that İ leaves on an i.
_UNSEEN = regex.compile(r"[\s\p{Z}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]|(?<=i)\u0307")


def fold(text: str) -> str:
    """Without case, width, spacing or invisible characters. Accents stay, as separate marks."""
    plain = unicodedata.normalize("NFKD", text).upper().casefold()  # by upper, ı meets i
    return unicodedata.normalize("NFKD", _UNSEEN.sub("", plain))


def readings(name: str) -> list[str]:
    """As typed, and also as seen where an override turns it around."""
    before, _, turned = name.partition(RIGHT_TO_LEFT_OVERRIDE)
    return [before + turned, before + turned[::-1]] if turned else [name]


def name_key(name: str) -> str:
    """Cut to fit its column, since one character can fold into eighteen."""
    return fold(name)[:MAX_KEY_CHARACTERS]
