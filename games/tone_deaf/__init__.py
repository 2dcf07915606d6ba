"""The tone-deaf test: its texts, page and report."""
