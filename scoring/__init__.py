"""The rules of each game as pure functions. No Django, no clock and no I/O."""
