"""A simulated player."""

from scoring.draws import Draws
from scoring.sbti.records import Log, Stimuli


def play(stimuli: Stimuli, draws: Draws) -> Log:
    """Answers each question that is shown, with every option as likely as any other."""
    answers: dict[str, int] = {}
    for question in stimuli.questions:
        if question.showIf is None or question.showIf.met_by(answers):
            answers[question.id] = draws.choice(question.options).value
    return Log(answers=answers)
