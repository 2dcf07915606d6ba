"""What the settings need to know about languages, and where the catalogs are."""

import os
from collections.abc import Iterable
from pathlib import Path

from limen.languages.table import ENGLISH, LANGUAGES, Language

_PACKAGE = Path(__file__).parents[1]
COMPILED_IN_WHEEL = _PACKAGE / "locale"


def locale_paths(data_dir: Path) -> list[Path]:
    """The operator's catalogs, then the shipped ones."""
    checkout = _PACKAGE.parents[1]
    in_checkout = _PACKAGE.parent.name == "platform" and (checkout / "pyproject.toml").is_file()
    return [data_dir / "locale", checkout / "locale" if in_checkout else COMPILED_IN_WHEEL]


def catalog_path(folder: Path, language: Language) -> Path:
    """Outside a wheel only the .po counts: Poedit leaves a .mo beside it, which may outlive it."""
    name = "django.mo" if folder == COMPILED_IN_WHEEL else "django.po"
    return folder / f"{language.locale}/LC_MESSAGES/{name}"


def catalog_paths(folders: Iterable[Path], language: Language) -> list[Path]:
    paths = (catalog_path(folder, language) for folder in folders)
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (is_file can raise)


def served(paths: list[Path]) -> list[tuple[str, str]]:
    """English, and each language that has a catalog."""
    return [
        (code, language.name)
        for code, language in LANGUAGES.items()
        if code == ENGLISH or catalog_paths(paths, language)
    ]


def right_to_left() -> list[str]:
    return [code for code, language in LANGUAGES.items() if language.direction == "rtl"]
