"""Starts real servers for the tests and the benchmark: on loopback, free ports and scratch folders.

with Postgres() as postgres, Redis() as redis:
    with Installation(folder, postgres.new_database(), redis.url) as site:
        web = site.serve(workers=2)
        site.worker()
        answers = deliver_all(web.port, site.letters(web.port, 100))
"""
