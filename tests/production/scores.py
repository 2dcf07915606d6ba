"""Checks what a database holds against the rules, with no server between."""

import json
from uuid import UUID

from limen.runs import registry
from limen.runs.tickets import verified


def right_results(site, letters):
    results = {}
    with site.signing():
        for letter in letters:
            ticket = verified(letter.ticket)
            rules = registry.installed()[letter.game].rules[ticket.rules_version]
            log = rules.log_model.model_validate(letter.log)
            result = rules.score(ticket, rules.stimuli(ticket), log)
            results[letter.id] = result.model_dump(mode="json", by_alias=True)
    return results


def stored_results(site):
    rows = site.sql("SELECT CAST(id AS TEXT), CAST(result AS TEXT) FROM runs_run")
    return {str(UUID(run_id)): json.loads(result) for run_id, result in rows}
