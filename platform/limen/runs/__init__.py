"""The Game contract, tickets, and the path from a raw log to a stored run."""
