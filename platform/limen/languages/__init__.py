"""The language table, negotiation, and the catalogs."""
