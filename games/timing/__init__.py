"""Timing: watch a light, then hold a button for as long."""
