from typing import Any

from limen.runs.contract import Rules
from limen.runs.tickets import Ticket
from scoring.draws import Draws
from scoring.recall import Form, Guess, Log, Result, Round, Stimuli
from scoring.records import Pace, Row


def _difficulty(ticket: Ticket) -> str:
    assert ticket.difficulty, "every recall ticket has a difficulty"
    return ticket.difficulty


class RecallRules(Rules[Stimuli[Any], Log[Any], Result[Any, Any]]):
    """One version of a recall game's rules, from its scoring module's `FORM`."""

    def __init__(self, form: Form[Any, Any, Any, Any]) -> None:
        self.form = form
        self.stimuli_model = form.stimuli_model
        self.log_model = form.log_model
        self.result_model = form.result_model
        self.trial_columns = form.trial_columns

    def stimuli(self, ticket: Ticket) -> Stimuli[Any]:
        return self.form.stimuli(ticket.seed, _difficulty(ticket))

    def score(self, ticket: Ticket, stimuli: Stimuli[Any], log: Log[Any]) -> Result[Any, Any]:
        return self.form.score(stimuli, log, _difficulty(ticket))

    def score_round(self, ticket: Ticket, index: int, guess: Guess) -> Round:
        target = self.stimuli(ticket).rounds[index]
        played: Round = self.form.score_round(target, guess, _difficulty(ticket))
        return played

    def pace(self, ticket: Ticket, stimuli: Stimuli[Any], log: Log[Any]) -> Pace:
        return self.form.pace(stimuli, log, _difficulty(ticket))

    def trials(
        self, ticket: Ticket, stimuli: Stimuli[Any], log: Log[Any], result: Result[Any, Any]
    ) -> list[Row]:
        return self.form.trials(stimuli, log, result)

    def simulate(self, ticket: Ticket, stimuli: Stimuli[Any], draws: Draws) -> Log[Any]:
        return self.form.simulate(stimuli, draws, _difficulty(ticket))
