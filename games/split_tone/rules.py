import hmac

from games.split_tone import solo
from games.split_tone.collecting import find_brief
from games.split_tone.models import Experiment, State, audio_url
from limen.runs.contract import Rules
from limen.runs.tickets import Ticket
from scoring import split_tone
from scoring.draws import Draws
from scoring.records import Pace, Row
from scoring.split_tone import Log, Result, Stimuli

SIMULATED_HEARING = 0.4


def stamp_salt(secret: str) -> str:
    """One-way, so that publishing the salt doesn't publish the ticket's secret."""
    return hmac.digest(bytes.fromhex(secret), b"split-tone/stamp-salt", "sha256").hex()


def experiment_result(experiment: Experiment, log: Log, secret: str) -> Result:
    sealed = split_tone.seal(log, experiment.audio_sha256, stamp_salt(secret))
    if experiment.state != State.REVEALED:
        return sealed
    return split_tone.score(
        log, experiment.key_letters, stamp=sealed.stamp, key_url=experiment.key_url
    )


class RulesV1(Rules[Stimuli, Log, Result]):
    stimuli_model = Stimuli
    log_model = Log
    result_model = Result
    trial_columns = split_tone.TRIAL_COLUMNS

    def stimuli(self, ticket: Ticket) -> Stimuli:
        slug = ticket.terms.get("experiment")
        return split_tone.stimuli(audio_url(slug) if slug else solo.audio_url(ticket))

    def score(self, ticket: Ticket, stimuli: Stimuli, log: Log) -> Result:
        if slug := ticket.terms.get("experiment"):
            return experiment_result(find_brief(slug), log, ticket.secret)
        return split_tone.score(log, split_tone.draw_letters(ticket.secret))

    def pace(self, ticket: Ticket, stimuli: Stimuli, log: Log) -> Pace:
        return split_tone.pace(log)

    def trials(self, ticket: Ticket, stimuli: Stimuli, log: Log, result: Result) -> list[Row]:
        return split_tone.trial_rows(result)

    def simulate(self, ticket: Ticket, stimuli: Stimuli, draws: Draws) -> Log:
        if "experiment" in ticket.terms:
            return split_tone.play(draws)  # a sealed key is not read even for a simulation
        key_letters = split_tone.draw_letters(ticket.secret)
        return split_tone.play(draws, key_letters, hears=SIMULATED_HEARING)
