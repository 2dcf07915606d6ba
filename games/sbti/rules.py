from django.utils import translation

from games.sbti.shelf import pack_for
from games.sbti.texts import Reader
from limen.runs.contract import Rules
from limen.runs.tickets import Ticket
from scoring.draws import Draws
from scoring.records import Pace, Row
from scoring.sbti.player import play
from scoring.sbti.records import Log, Result, Stimuli
from scoring.sbti.rules import score
from scoring.sbti.stimuli import make_stimuli
from scoring.sbti.trials import TRIAL_COLUMNS, pace, trials


class RulesV1(Rules[Stimuli, Log, Result]):
    stimuli_model = Stimuli
    log_model = Log
    result_model = Result
    trial_columns = TRIAL_COLUMNS

    def stimuli(self, ticket: Ticket) -> Stimuli:
        pack = pack_for(ticket.terms)
        with translation.override(ticket.language):
            return make_stimuli(pack, ticket.seed, Reader(pack))

    def score(self, ticket: Ticket, stimuli: Stimuli, log: Log) -> Result:
        return score(pack_for(ticket.terms), log)

    def pace(self, ticket: Ticket, stimuli: Stimuli, log: Log) -> Pace:
        return pace(log)

    def trials(self, ticket: Ticket, stimuli: Stimuli, log: Log, result: Result) -> list[Row]:
        return trials(pack_for(ticket.terms), ticket.seed, log)

    def simulate(self, ticket: Ticket, stimuli: Stimuli, draws: Draws) -> Log:
        return play(stimuli, draws)
