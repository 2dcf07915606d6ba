"""CSV that pandas, R and Excel all read the same way."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the local code page

# Where a spreadsheet would start a formula. One set to split at semicolons, as in much of Europe,
# or at tabs, also starts a cell after those. Apostrophes are skipped so that this can be undone.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=['"\s]*[-=+@－＝＋＠])""")


def cell(value: Any) -> Any:
    """Only text is guarded, so a negative number stays a number."""
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case str():
            return _FORMULA.sub(r"\1'", value)
        case list() | tuple():
            return cell(" ".join(map(str, value)))
    return value


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
