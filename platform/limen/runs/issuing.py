"""Draws up a new ticket."""

import secrets
import time
from collections.abc import Sequence

from django.dispatch import Signal

from limen.runs.contract import Game
from limen.runs.problems import bad_request
from limen.runs.tickets import Ticket, TicketRequest, secret_for

SEED_BITS = 53  # JavaScript and spreadsheets hold such a number exactly

ticket_requested = Signal()
"""Sent with the `request` before a ticket is drawn up. A receiver refuses it with a Problem."""


def _one_of(options: Sequence[str], asked: str | None, name: str) -> str | None:
    if asked is None:
        return next(iter(options), None)
    if asked not in options:
        known = f"it has {', '.join(options)}" if options else "it has none"
        raise bad_request(f"This game has no {name} {asked[:40]!r}: {known}.", f"/{name}")
    return asked


def issue(game: Game, request: TicketRequest, language: str) -> Ticket:
    mode = request.mode
    if request.challenge is not None:
        mode = mode or "challenge"
        if mode != "challenge" or mode not in game.modes:
            raise bad_request("A challenge code needs a game in challenge mode.", "/challenge")
    ticket_requested.send(game, request=request)
    nonce = secrets.token_hex(16)
    draft = Ticket(
        nonce=nonce,
        issued_at_s=time.time(),
        game=game.slug,
        rules_version=game.rules_version,
        mode=_one_of(game.modes, mode, "mode") or "",
        difficulty=_one_of(game.difficulties, request.difficulty, "difficulty"),
        seed=secrets.randbits(SEED_BITS),
        language=language,
        partner=request.partner or None,
        ref=request.ref or None,
        secret=secret_for(nonce),
    )
    return game.fix_terms(draft, request)
