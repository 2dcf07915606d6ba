"""The platform: tickets, runs, pages and languages. It knows no game by name."""
