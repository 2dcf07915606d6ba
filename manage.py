#!/usr/bin/env python
"""The `limen` command, for a checkout."""

from limen.cli import main

if __name__ == "__main__":
    main()
