"""A round as a row of a tidy table, with columns taken from the game's own records."""

from scoring.recall.records import Guess, Round
from scoring.records import Record, Row


def _guess_column(field: str) -> str:
    return field if field in Guess.model_fields else f"guess_{field}"


def _round_column(field: str) -> str:
    """Keep a round's score apart from the run's, for whoever joins the two tables."""
    return "round_score" if field == "score" else field


def describe_columns(
    target: type[Record], guess: type[Guess], played: type[Round]
) -> dict[str, str]:
    columns = {"trial": "The round's number, 1–5."}
    for field, info in target.model_fields.items():
        columns[f"target_{field}"] = f"Target: {info.description}"
    for field, info in guess.model_fields.items():
        columns[_guess_column(field)] = f"Guess: {info.description}"
    for field, info in played.model_fields.items():
        columns[_round_column(field)] = f"{info.description}"
    return columns


def trial_row(trial: int, target: Record, guess: Guess, played: Round) -> Row:
    row: Row = {"trial": trial}
    for field, value in target:
        row[f"target_{field}"] = value
    for field, value in guess:
        row[_guess_column(field)] = value
    for field, value in played:
        row[_round_column(field)] = " ".join(map(str, value)) if isinstance(value, list) else value
    return row
