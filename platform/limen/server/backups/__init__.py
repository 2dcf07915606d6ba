"""Backups: one portable file that holds a whole installation."""
