"""Pitch recall: hear a tone, then find it again."""
