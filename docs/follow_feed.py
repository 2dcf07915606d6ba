"""Keeps a local copy of a partner's runs in step with a Limen site. Run it as often as you like.

Usage: LIMEN_KEY=... python3 follow_feed.py https://limen.example.org runs.sqlite3
"""

import json
import os
import sqlite3
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

PAGE_SIZE = 1000


def fetch(site: str, key: str, cursor: str) -> dict:
    query = urlencode({"cursor": cursor, "limit": PAGE_SIZE})
    request = Request(f"{site.rstrip('/')}/api/v1/partner/runs/?{query}")
    request.add_unredirected_header("Authorization", f"Bearer {key}")
    try:
        with urlopen(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        if error.headers.get_content_type() != "application/problem+json":
            raise
        problem = json.load(error)
        hint = (
            " Move the copy aside, and run this again." if problem["code"] == "bad_cursor" else ""
        )
        sys.exit(f"{error.code}: {problem['detail']}{hint}")


def follow(site: str, key: str, copy: sqlite3.Connection) -> None:
    copy.executescript("""
        PRAGMA secure_delete = ON;
        CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, run TEXT);
        CREATE TABLE IF NOT EXISTS place AS SELECT '' AS cursor;
    """)
    has_more = True
    while has_more:
        page = fetch(site, key, copy.execute("SELECT cursor FROM place").fetchone()[0])
        with copy:  # a page and its cursor are saved together, so it is safe to stop at any time
            for run in page["results"]:
                if run.get("removed"):
                    copy.execute("DELETE FROM runs WHERE id = ?", [run["id"]])
                else:
                    copy.execute("REPLACE INTO runs VALUES (?, ?)", [run["id"], json.dumps(run)])
            copy.execute("UPDATE place SET cursor = ?", [page["cursor"]])
        has_more = page["has_more"]


if __name__ == "__main__":
    if len(sys.argv) != 3 or not os.environ.get("LIMEN_KEY"):
        sys.exit(__doc__)
    with closing(sqlite3.connect(sys.argv[2])) as copy:
        try:
            follow(sys.argv[1], os.environ["LIMEN_KEY"], copy)
        except (OSError, ValueError) as error:
            sys.exit(f"Can't read the feed: {error}")
        print("Runs in the copy:", copy.execute("SELECT COUNT(*) FROM runs").fetchone()[0])
