"""A small pack whose right results can be worked out on paper, and the bundled one."""

import json
from pathlib import Path

from scoring.sbti.reading import read_pack
from scoring.sbti.records import Log

BUNDLED = Path(__file__).parents[3] / "games/sbti/packs/limen-1.json"
ALL_M = "MMM-MMM-MMM-MMM-MMM"
PAIR_FOR = {"L": (1, 2), "M": (2, 2), "H": (3, 2)}


def options(*values):
    return [{"label": f"Option {value}", "value": value} for value in values]


def draft(**patterns):
    """Dimension D1 has the questions a1 and b1, and so on. g1 = 3, then g2 = 2, is HIDDEN."""
    patterns = patterns or {"MID": ALL_M}
    numbers = range(1, 16)
    types = [{"code": code, "name": "Name", "description": "Line"} for code in patterns]
    return {
        "slug": "small",
        "version": "1",
        "dimensions": [{"code": f"D{n}", "name": "Name", "model": "Group"} for n in numbers],
        "questions": [
            {"id": f"{half}{n}", "dimension": f"D{n}", "text": "Text", "options": options(*values)}
            for n in numbers
            for half, values in [("a", (1, 2, 3)), ("b", (3, 2, 1))]
        ],
        "specialQuestions": [
            {"id": "g1", "text": "Gate", "options": options(1, 2, 3, 4)},
            {"id": "g2", "text": "Then", "options": options(1, 2), "showIf": answer("g1", 3)},
        ],
        "types": [
            {"code": "NONE", "name": "Name", "description": "Line"},
            {"code": "HIDDEN", "name": "Name", "description": "Line", "trigger": answer("g2", 2)},
            *types,
        ],
        "templates": [{"code": code, "pattern": pattern} for code, pattern in patterns.items()],
        "fallback": "NONE",
        "ocean": {"O": [{"question": "a1", "key": 1}, {"question": "a2", "key": -1}]},
    }


def answer(question, value):
    return {"question": question, "value": value}


def edited(changes, content=None):
    """Sets the value at each JSON pointer; `...` removes it."""
    content = content or draft()
    for pointer, value in changes.items():
        *path, last = [int(step) if step.isdigit() else step for step in pointer.split("/")[1:]]
        parent = content
        for step in path:
            parent = parent[step]
        if value is ...:
            del parent[last]
        else:
            parent[last] = value
    return content


def read(content):
    return read_pack(json.dumps(content).encode())


def log_for(pattern=ALL_M, **changes):
    answers = {"g1": 1}
    for n, level in enumerate(pattern.replace("-", ""), start=1):
        answers[f"a{n}"], answers[f"b{n}"] = PAIR_FOR[level]
    return Log(answers={id_: v for id_, v in (answers | changes).items() if v is not None})
