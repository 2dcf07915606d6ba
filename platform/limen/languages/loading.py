"""Keeps compiled catalogs in the data folder, so that a start compiles only what has changed."""

import contextlib
import hashlib
import logging
import struct
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from django.conf import settings

from limen.languages.files import write_atomically
from limen.languages.setup import catalog_paths
from limen.languages.table import LANGUAGES, Language
from limen.runs.plugins import game_configs

logger = logging.getLogger(__name__)

_COMPILER = ("catalog.py", "compiling.py", "placeholders.py", "quotes.py", "reading.py")
# By their names in the cache. One with faults stays out of it, so that every start warns again.
_in_memory: dict[Path, bytes] = {}


def folders() -> list[Path]:
    """An earlier one's entries are laid over a later one's. A game may bring its own."""
    of_games = (Path(config.path, "locale") for config in game_configs())
    return [*map(Path, settings.LOCALE_PATHS), *(path for path in of_games if path.is_dir())]


def _cache_folder() -> Path:
    return Path(settings.DATA_DIR, "compiled-catalogs")


def _version(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


@cache
def _compiler_version() -> str:
    return " ".join(_version(Path(__file__).with_name(name)) for name in _COMPILER)


def _cached_path(source: Path) -> Path:
    """Named for all that it was made from, so a stale one is never found."""
    made_from = f"{source!a} {_version(source)} {_compiler_version()}"
    return _cache_folder() / f"{hashlib.sha256(made_from.encode()).hexdigest()[:32]}.mo"


def _compile(source: Path, cached: Path) -> bytes:
    from limen.languages.compiling import compile_catalog  # a warm start has no use for it

    if cached in _in_memory:
        return _in_memory[cached]
    compiled, faults = compile_catalog(source)
    for fault in faults:
        logger.warning("%s. This entry is left out.", fault)
    if not faults:
        with contextlib.suppress(OSError):  # the data folder may be read-only
            write_atomically(cached, compiled)
            return compiled
    return _in_memory.setdefault(cached, compiled)


def _load(source: Path) -> GNUTranslations:
    cached = source if source.suffix == ".mo" else _cached_path(source)
    try:
        return GNUTranslations(BytesIO(cached.read_bytes()))
    except (OSError, ValueError, struct.error):
        return GNUTranslations(BytesIO(_compile(source, cached)))


def load(language: Language) -> list[GNUTranslations]:
    """Its catalogs, the topmost first."""
    return [_load(source) for source in catalog_paths(folders(), language)]


def _warn_of_misnamed(folder: Path) -> None:
    known = {language.locale for language in LANGUAGES.values()}
    with contextlib.suppress(OSError):
        for child in folder.iterdir():
            if child.name not in known and any(child.glob("**/*.po")):
                logger.warning(
                    "%s is left out: a catalog's folder is named for one of Limen's languages, "
                    "as in pt or zh_Hans.",
                    child,
                )


def refresh() -> None:
    """Compiles the catalogs that have changed, and drops what was compiled from older ones."""
    searched = folders()
    wanted = {
        _cached_path(source): source
        for language in LANGUAGES.values()
        for source in catalog_paths(searched, language)
        if source.suffix == ".po"
    }
    kept: set[Path] = set()
    with contextlib.suppress(OSError):
        kept = set(_cache_folder().glob("*.mo"))
        for cached in kept - wanted.keys():
            cached.unlink(missing_ok=True)
    for cached, source in wanted.items():
        if cached not in kept:
            _compile(source, cached)
    for folder in searched:
        _warn_of_misnamed(folder)
