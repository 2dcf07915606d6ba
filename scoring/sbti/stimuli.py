"""The questions of a run, in the seed's order and the player's language."""

from collections.abc import Callable, Iterator

from scoring.draws import Draws
from scoring.sbti.pack import Pack, PackText, Question
from scoring.sbti.records import ShownOption, ShownQuestion, Stimuli


def question_order(pack: Pack, seed: int) -> list[Question]:
    """A special question is never first, and a follow-up comes right after its gate."""
    draws = Draws(seed)
    order = draws.shuffled(pack.questions)
    for question in pack.special_questions:
        if not question.show_if:
            order.insert(draws.whole(1, len(order)), question)
    return list(_with_follow_ups(pack, order))


def _with_follow_ups(pack: Pack, questions: list[Question]) -> Iterator[Question]:
    for question in questions:
        yield question
        if follow_ups := pack.follow_ups(question.id):
            yield from _with_follow_ups(pack, follow_ups)


def make_stimuli(pack: Pack, seed: int, translate: Callable[[PackText], str]) -> Stimuli:
    questions = [
        ShownQuestion(
            id=question.id,
            text=translate(question.text),
            options=[
                ShownOption(label=translate(option.label), value=option.value)
                for option in question.options
            ],
            showIf=question.show_if,
        )
        for question in question_order(pack, seed)
    ]
    return Stimuli(pack=pack.identity, questions=questions)
