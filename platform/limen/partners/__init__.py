"""Partners: their keys and links, the change feed, and the exports."""
