import os
from argparse import ArgumentTypeError

DEFAULT_PROCESSES = min(os.cpu_count() or 1, 4)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
