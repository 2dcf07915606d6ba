"""The pages that every game shares, with their stylesheet and scripts."""
