"""What a shared link shows in place of the figures that would give answers away.

A tendency of 100 fixes every answer behind it, and a ranking by sum can single out a 6 or a 2.
These stand-ins rest on the levels alone, and every level leaves each of its answers open.
"""

from typing import Any

from scoring.sbti.pack import Pack
from scoring.sbti.patterns import levels_of
from scoring.sbti.rules import extremes, tendencies

MIDDLE_SUM = {"L": 2.5, "M": 4, "H": 5.5}


def from_levels(pack: Pack, pattern: str) -> dict[str, Any]:
    """`strongest`, `weakest` and `ocean`, as if each sum lay in the middle of its level."""
    sums = {
        code: MIDDLE_SUM[level] for code, level in zip(pack.pairs, levels_of(pattern), strict=True)
    }
    values = {question: sums[code] / 2 for code, pair in pack.pairs.items() for question in pair}
    strongest, weakest = extremes(sums)
    return {"strongest": strongest, "weakest": weakest, "ocean": tendencies(pack, values)}
