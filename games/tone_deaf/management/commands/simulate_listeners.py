from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from scoring.tone_deaf import validity


class Command(BaseCommand):
    help = "Plays simulated listeners, and prints how well the tone-deaf test measures them."
    needs_tables = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--runs", type=int, default=4000, help="listeners in each row")
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, runs: int, seed: int, **options: Any) -> None:
        if runs < 10:
            raise CommandError(f"--runs must be at least 10, not {runs}.")
        figures = validity.figures(runs, seed)
        self.stdout.write(f"{'simulated listeners':36}  bias  error  coverage  width  trials")
        for row in figures.accuracy:
            self.stdout.write(
                f"{row.listeners:36}{row.bias_ratio:6.2f}{row.error_ratio:7.2f}"
                f"{row.coverage_percent:9.1f}%{row.width_ratio:7.2f}{row.mean_trials:8.1f}"
            )
        self.stdout.write(
            "\nbias: geometric mean of measured / true. error: the same, root mean square.\n"
            "coverage: 90% intervals that hold the true value. width: their median high / low.\n"
            "\nTold that they are beyond what the test can measure:"
        )
        for share in figures.limits:
            self.stdout.write(f"{share.listeners:36}{share.limit_percent:5.1f}%")
