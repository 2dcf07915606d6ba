from argparse import ArgumentTypeError

from limen.languages.table import ENGLISH, LANGUAGES, Language


def language_named(code: str) -> Language:
    """As in the table, or as its folder is spelled."""
    language = LANGUAGES.get(code.lower().replace("_", "-"))
    if not language:
        raise ArgumentTypeError(f"Limen has no language {code!r}. It has {', '.join(LANGUAGES)}.")
    if language.code == ENGLISH:
        raise ArgumentTypeError("English is the source, and needs no catalog.")
    return language
