"""The runs that a partner may see, as files."""
