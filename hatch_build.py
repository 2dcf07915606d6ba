"""Compiles locale/ into the wheel's limen/locale, so that an installed Limen needs no gettext."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        if version == "editable":  # a checkout compiles its own at start
            return
        sys.path.insert(0, str(Path(self.root, "platform")))
        try:
            from limen.languages.compiling import compile_catalog
        finally:
            sys.path.pop(0)

        for source in sorted(Path(self.root, "locale").glob("*/LC_MESSAGES/django.po")):
            locale = source.parent.parent.name
            compiled, faults = compile_catalog(source)
            for fault in faults:
                self.app.display_warning(f"{fault}. This entry is left out.")
            built = Path(self.scratch.name, f"{locale}.mo")
            built.write_bytes(compiled)
            build_data["force_include"][str(built)] = f"limen/locale/{locale}/LC_MESSAGES/django.mo"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
