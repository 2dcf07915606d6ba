from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from limen.partners.models import Partner


class Command(BaseCommand):
    help = "Lists a partner's keys. Can also revoke one, or add one and print it as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--add", action="store_true", help="make another key")
        parser.add_argument("--revoke", metavar="PREFIX", help="how the key starts, as listed")

    def handle(self, *args: Any, slug: str, add: bool, revoke: str | None, **options: Any) -> None:
        partner = Partner.objects.filter(slug=slug).first()
        if partner is None:
            raise CommandError(f"There is no partner {slug!r}.")
        if revoke is not None and not partner.keys.all().filter(prefix=revoke).revoke():
            raise CommandError(f"{slug} has no key in use with that prefix.")
        for key in partner.keys.all():
            used = f"last used {key.last_used_on}" if key.last_used_on else "never used"
            state = f"revoked {key.revoked_at.date()}" if key.revoked_at else "in use"
            self.stdout.write(f"{key.prefix}  made {key.created_at.date()}, {used}, {state}")
        if add:
            self.stdout.write("The new key, which can't be shown again:")
            self.stdout.write(partner.make_key())
