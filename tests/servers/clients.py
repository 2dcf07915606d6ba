"""HTTP clients for a server on loopback, among them one that retries as the page does."""

import http.client
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from tests.servers.processes import HOST

TIMEOUT_S = 20
LONGEST_PAUSE_S = 30
GIVE_UP_S = 300


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    @property
    def problem(self):
        assert self.headers["Content-Type"] == "application/problem+json", self.body
        return self.status, self.json()["code"]


def exchange(connection, method, path, body=None, headers=None):
    sent = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request(method, path, sent, headers or {})
    response = connection.getresponse()
    return Answer(response.status, response.headers, response.read())


def ask(port, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection(HOST, port, timeout=TIMEOUT_S)) as connection:
        return exchange(connection, method, path, body, headers)


def submit(port, letter):
    """One try. A letter is an Attempt, as in the page's outbox."""
    body = {"ticket": letter.ticket, "log": letter.log}
    return ask(port, "POST", f"/api/v1/games/{letter.game}/runs/", body)


def deliver(port, letter, seen=None, pause_scale=0.1):
    """Sends until the answer is final, by the rule of outbox.js, with shorter pauses.

    Each try's status is added to `seen`; 0 is no answer.
    """
    deadline_s = time.monotonic() + GIVE_UP_S
    tries = 0
    while time.monotonic() < deadline_s:
        try:
            answer = submit(port, letter)
        except (OSError, http.client.HTTPException):
            answer = Answer(0, http.client.HTTPMessage(), b"")
        if seen is not None:
            seen.append(answer.status)
        if answer.status in (200, 201) or (400 <= answer.status < 500 and answer.status != 429):
            return answer
        pause_s = int(answer.headers.get("Retry-After", 0)) or min(2**tries, LONGEST_PAUSE_S)
        time.sleep(pause_s * (1 + random.random() / 4) * pause_scale)
        tries += 1
    raise AssertionError(f"No final answer after {tries} tries; the last was {answer.status}.")


class Crowd:
    """Delivers letters in the background, a bounded number at a time."""

    def __init__(self, port, clients=16):
        self.port, self.seen, self.deliveries = port, [], []
        self.pool = ThreadPoolExecutor(clients)

    def send(self, letters):
        for letter in letters:
            self.deliveries.append(self.pool.submit(deliver, self.port, letter, self.seen))

    @property
    def delivered(self):
        return sum(delivery.done() for delivery in self.deliveries)

    def answers(self):
        """Waits for them all. They come in the order of sending."""
        return [delivery.result() for delivery in self.deliveries]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.pool.shutdown(cancel_futures=True)


def deliver_all(port, letters, clients=16):
    with Crowd(port, clients) as crowd:
        crowd.send(letters)
        return crowd.answers()
