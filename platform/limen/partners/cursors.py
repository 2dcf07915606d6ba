"""A partner's place in the change feed, as text that it keeps and hands back.

A cursor grants nothing, so it is checksummed rather than signed, and outlives the secret key.
"""

import hashlib
import re

from limen.partners.models import Partner
from limen.runs.problems import Problem

_CURSOR = re.compile("([0-9a-f]{16})[0-9a-f]{16}")


def write_cursor(partner: Partner, change_number: int) -> str:
    # With the grant in the sum, a change of it sends the partner back to the start, which is the
    # only way for its copy to gain or lose the others' older runs.
    summed = f"{partner.slug} {partner.sees_all_runs} {change_number}"
    return f"{change_number:016x}{hashlib.sha256(summed.encode()).hexdigest()[:16]}"


def _bad_cursor(cause: str) -> Problem:
    return Problem(400, "bad_cursor", f"cursor: {cause} Start again without one.")


def read_cursor(partner: Partner, cursor: str, settled: int) -> int:
    """The number of the last change that the partner has had. No cursor is the start."""
    if not cursor:
        return 0
    match = _CURSOR.fullmatch(cursor)
    if not match or write_cursor(partner, change_number := int(match[1], 16)) != cursor:
        raise _bad_cursor("It was altered, is another partner's, or predates a change of access.")
    if change_number > settled:
        raise _bad_cursor("It is ahead of this site, which may have been restored from a backup.")
    return change_number
