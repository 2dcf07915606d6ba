"""The playing routes of the HTTP API."""
