"""The back office: the admin, notices, and the upkeep of stored runs."""
