"""The same targets for everyone on a UTC date."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils.crypto import salted_hmac

from games.recall.models import Board
from limen.runs.issuing import SEED_BITS
from limen.runs.models import Run

GRACE = timedelta(hours=1)


def today() -> date:
    return datetime.now(UTC).date()


def seed(game: str, difficulty: str, day: date) -> int:
    """Keyed, so that nobody can work out tomorrow's."""
    keyed = salted_hmac("limen.daily", Board.daily_code(game, difficulty, day), algorithm="sha256")
    return int.from_bytes(keyed.digest()) % 2**SEED_BITS


def day_of(run: Run) -> date:
    return date.fromisoformat(run.terms["date"])


def is_late(run: Run) -> bool:
    day_end = datetime.combine(day_of(run) + timedelta(days=1), time(), UTC)
    return run.created_at > day_end + GRACE


def board_code(run: Run) -> str:
    return Board.daily_code(run.game, run.difficulty, day_of(run))
