"""The routes of experiments and recordings."""
