"""What the settings need to know about languages."""

from pathlib import Path

from django.utils.translation import to_locale

from limen.languages.table import LANGUAGES


def locale_paths(data_dir: Path) -> list[Path]:
    """The operator's catalogs, then the shipped ones."""
    return [data_dir / "locale", Path(__file__).parents[3] / "locale"]


def served(paths: list[Path]) -> list[tuple[str, str]]:
    """English, and each language that has a catalog."""
    return [
        (code, language.name)
        for code, language in LANGUAGES.items()
        if code == "en" or any((path / to_locale(code)).is_dir() for path in paths)
    ]


def right_to_left() -> list[str]:
    return [code for code, language in LANGUAGES.items() if language.direction == "rtl"]
