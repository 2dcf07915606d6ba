from argparse import ArgumentParser
from typing import Any, get_args

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.split_tone.creating import NotCreated, create_experiment
from games.split_tone.models import DEFAULT_DAYS
from scoring.split_tone import Timbre


class Command(BaseCommand):
    help = "Publishes a Split the tone experiment. It can never be edited or deleted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its name in addresses, such as spring-2027")
        parser.add_argument("--timbre", choices=get_args(Timbre), default="pluck")
        parser.add_argument(
            "--closes-at",
            metavar="TIME",
            help=f"such as 2027-03-01T12:00, UTC unless it says; default: in {DEFAULT_DAYS} days",
        )

    def handle(
        self, *args: Any, slug: str, timbre: str, closes_at: str | None, **options: Any
    ) -> None:
        try:
            experiment = create_experiment(slug, timbre, closes_at)
        except NotCreated as error:
            raise CommandError(error) from None
        experiment.refresh_from_db()  # gives the closing time in UTC
        self.stdout.write(
            f"{slug} is open until {experiment.closes_at:%Y-%m-%d %H:%M} UTC.\n"
            f"Page: {settings.LIMEN_URL}{experiment.get_absolute_url()}\n"
            f"SHA-256 of the recording: {experiment.audio_sha256}\n"
            f"SHA-256 of the key file:  {experiment.key_sha256}\n"
            "Post both hashes now, somewhere that you can't edit."
        )
