class Follower:
    """A partner that may see all runs, and keeps its cursor."""

    def __init__(self, site):
        key = site.run("add_partner", "acme", "--all-runs").stdout.split()[-1]
        self.headers = {"Authorization": f"Bearer {key}"}
        self.cursor, self.ids = "", []

    def catch_up(self, web):
        """Returns the ids that were new to it."""
        known, has_more = len(self.ids), True
        while has_more:
            answer = web.ask(
                "GET", f"/api/v1/partner/runs/?cursor={self.cursor}", None, self.headers
            )
            assert answer.status == 200, answer.body
            page = answer.json()
            self.ids += [run["id"] for run in page["results"]]
            self.cursor, has_more = page["cursor"], page["has_more"]
        return self.ids[known:]
