from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from scoring.draws import Draws
from scoring.split_tone import false_alarms

B_SHARES = (1 / 3, 0.4, 0.5)


class Command(BaseCommand):
    help = "Prints how often simulated crowds who hear nothing are called above chance."
    needs_tables = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--experiments", type=int, default=4000, help="crowds in each row")
        parser.add_argument("--listeners", type=int, default=100, help="in each crowd")
        parser.add_argument("--seed", type=int, default=1)

    def handle(
        self, *args: Any, experiments: int, listeners: int, seed: int, **options: Any
    ) -> None:
        if min(experiments, listeners) < 1:
            raise CommandError("--experiments and --listeners must each be at least 1.")
        self.stdout.write(
            f"False alarms at p < 0.05, in {experiments} simulated crowds of {listeners}:\n"
            "say B   column statistic   pooled binomial"
        )
        for b_share in B_SHARES:
            rates = false_alarms(Draws(seed), experiments, listeners, b_share)
            self.stdout.write(f"{b_share:5.0%}{rates.column_rate:19.1%}{rates.pooled_rate:18.1%}")
