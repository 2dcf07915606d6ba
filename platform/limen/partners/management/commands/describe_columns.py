from typing import Any

from django.core.management import BaseCommand

from limen.partners.exports import columns
from limen.partners.exports.columns import Column
from limen.runs import registry

OPENING = """\
# Columns of the exports

[Fetching results](fetching-results.md) says how to get and read the files. A game's columns are \
empty in the rows of other games. `limen describe_columns` prints this page for the games that \
are installed."""


def _section(title: str, listed: list[Column]) -> str:
    rows = [
        (column.name, " ".join(column.meaning.split()).replace("|", r"\|")) for column in listed
    ]
    lines = [f"| `{name}` | {meaning} |" for name, meaning in rows]
    return "\n".join([f"### {title}", "", "| column | meaning |", "|---|---|", *lines])


class Command(BaseCommand):
    help = "Prints the dictionary of the columns in runs.csv and trials.csv, as Markdown."
    needs_tables = False

    def handle(self, *args: Any, **options: Any) -> None:
        parts = [OPENING]
        for file, shared, of_game in (
            ("runs.csv", columns.shared_run_columns, columns.result_columns),
            ("trials.csv", columns.shared_trial_columns, columns.trial_columns),
        ):
            parts += [f"## {file}", _section("Every game", shared())]
            parts += [_section(slug, of_game(game)) for slug, game in registry.installed().items()]
        self.stdout.write("\n\n".join(parts))
