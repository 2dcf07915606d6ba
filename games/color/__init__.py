"""Color recall: its texts, page and report, and the palettes that an admin can pin."""
