from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.split_tone.models import Experiment, State
from games.split_tone.revealing import AlreadyRevealed, reveal, summary


class Command(BaseCommand):
    help = "Closes an experiment, publishes its key and scores its answers. It can't be undone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        experiments = {experiment.slug: experiment for experiment in Experiment.objects.all()}
        if slug not in experiments:
            known = ", ".join(experiments) or "none"
            raise CommandError(f"There is no experiment {slug!r}. There are: {known}.")
        experiment = experiments[slug]
        try:
            reveal(experiment)
        except AlreadyRevealed as error:
            raise CommandError(error) from None
        style = self.style.ERROR if experiment.state == State.VOID else self.style.SUCCESS
        self.stdout.write(style(summary(experiment)))
        if experiment.revealed_early:
            self.stdout.write("Its page says that it was revealed before its closing time.")
