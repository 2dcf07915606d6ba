from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from limen.languages import source
from limen.languages.catalog import Catalog
from limen.languages.management.base import CatalogCommand
from limen.languages.reading import read
from limen.languages.setup import COMPILED_IN_WHEEL, catalog_path, catalog_paths
from limen.languages.table import LANGUAGES, Language
from limen.languages.updating import save, updated


class Command(CatalogCommand):
    help = "Brings the catalogs up to date with the English, or starts a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--operator",
            action="store_true",
            help="work in the data folder's locale/, as an installed Limen always does",
        )
        parser.add_argument(
            "--no-obsolete",
            action="store_true",
            help="drop the translations of messages that are gone, instead of keeping them as #~",
        )

    def handle(self, *args: Any, languages: list[Language], **options: Any) -> None:
        operators, shipped = map(Path, settings.LOCALE_PATHS)
        folder = operators if options["operator"] or shipped == COMPILED_IN_WHEEL else shipped
        messages = source.messages()
        self.stdout.write(f"English: {len(messages)} messages, {source.word_count(messages)} words")
        existing = [one for one in LANGUAGES.values() if catalog_paths([folder], one)]
        if not (languages or existing):
            self.stdout.write(f"There is no catalog in {folder}. Name a language to start one.")
        faults: list[str] = []
        for language in languages or existing:
            path = catalog_path(folder, language)
            catalog = read(path) if language in existing else Catalog(path)
            if catalog.faults:  # writing it would lose the entries that can't be read
                faults += map(str, catalog.faults)
                continue
            file = updated(catalog, language, messages, keep_unused=not options["no_obsolete"])
            try:
                outcome = "written" if save(file, path) else "unchanged"
            except OSError as error:
                faults.append(f"{path}: it can't be written: {error.strerror}")
                continue
            to_do = sum(not (entry.obsolete or entry.translated()) for entry in file)
            self.stdout.write(f"{path}: {outcome}, {to_do} to translate")
        if faults:
            raise CommandError("\n".join(["These catalogs were left as they are:", *faults]))
