import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from scoring.records import Rejection
from scoring.sbti.patterns import differences
from scoring.sbti.records import OWNER_ONLY, Log, Result
from scoring.sbti.rules import score
from tests.scoring.sbti.packs import ALL_M, answer, draft, edited, log_for, read

PACK = read(draft())
levels = st.text("LMH", min_size=15, max_size=15)


@pytest.mark.parametrize(
    ("first", "second", "level"),
    [(1, 1, "L"), (1, 2, "L"), (1, 3, "M"), (2, 2, "M"), (3, 2, "H"), (3, 3, "H")],
)
def test_a_sum_of_four_is_the_only_middle_level(first, second, level):
    result = score(PACK, log_for(a4=first, b4=second))
    assert result.pattern == f"MMM-{level}MM-MMM-MMM-MMM"
    assert result.sums["D4"] == first + second


def test_the_pattern_follows_the_dimensions_and_not_the_questions():
    content = draft()
    content["questions"].reverse()
    assert score(read(content), log_for("HLM-MMM-MMM-MMM-MML")).pattern == "HLM-MMM-MMM-MMM-MML"


@given(levels, levels)
def test_distance_is_the_sum_of_absolute_differences(one, other):
    gaps = [abs("LMH".index(a) - "LMH".index(b)) for a, b in zip(one, other, strict=True)]
    assert differences(one, (other,)) == [(sum(gaps), 15 - gaps.count(0))]


def test_the_three_nearest_come_with_rounded_similarities():
    pack = read(
        draft(FAR="HHH-HHH-MMM-MMM-MMM", TWO="LLM-MMM-MMM-MMM-MMM", ONE="H" + ALL_M[1:], MID=ALL_M)
    )
    result = score(pack, log_for())
    nearest = [(match.type, match.similarity) for match in result.nearest]
    assert nearest == [("MID", 100), ("ONE", 97), ("TWO", 93)]
    assert (result.type, result.score, result.reached_by) == ("MID", 10, "pattern")


def test_distance_counts_before_exact_dimensions():
    pack = read(draft(FOUR="LLH-MMM-MMM-MMM-MMM", THREE="MMM-MMM-MMM-MMM-MMM"))
    assert score(pack, log_for("HHH-MMM-MMM-MMM-MMM")).type == "THREE"


def test_at_equal_distance_more_exact_dimensions_win():
    pack = read(draft(TWO_STEPS=ALL_M, ONE_LEAP="LHM-MMM-MMM-MMM-MMM"))
    result = score(pack, log_for("HHM-MMM-MMM-MMM-MMM"))
    assert [match.similarity for match in result.nearest] == [93, 93]
    assert result.type == "ONE_LEAP"


@pytest.mark.parametrize("codes", ["AZ", "ZA"])
def test_a_full_tie_goes_to_the_first_template(codes):
    pack = read(draft(**{codes[0]: "H" + ALL_M[1:], codes[1]: "L" + ALL_M[1:]}))
    assert score(pack, log_for()).type == codes[0]


def test_a_similarity_of_60_keeps_the_archetype():
    result = score(PACK, log_for("HHH-HHH-LLL-LLL-MMM"))
    assert (result.type, result.similarity, result.score) == ("MID", 60, 6)


def test_one_step_farther_is_the_fallback():
    result = score(PACK, log_for("HHH-HHH-LLL-LLL-HMM"))
    assert (result.type, result.score, result.reached_by) == ("NONE", 5.7, "fallback")
    assert result.nearest[0].type == "MID"


@pytest.mark.parametrize("pattern", ["H" + ALL_M[1:], "HHH-HHH-HHH-HHH-HHH"])
def test_a_trigger_overrides_archetype_and_fallback(pattern):
    result = score(PACK, log_for(pattern, g1=3, g2=2))
    assert (result.type, result.similarity, result.score) == ("HIDDEN", 100, 10)
    assert (result.reached_by, result.pattern) == ("trigger", pattern)


def test_the_gate_alone_triggers_nothing():
    assert score(PACK, log_for(g1=3, g2=1)).type == "MID"


def test_the_first_of_two_met_triggers_decides():
    pack = read(edited({"/types/2/trigger": answer("a1", 2)}))
    assert score(pack, log_for(g1=3, g2=2)).type == "HIDDEN"


def test_strongest_and_weakest_go_by_sum_then_by_the_packs_order():
    result = score(PACK, log_for("MHM-LMH-MMM-MMH-MMM", b12=3, a15=1, b15=1))
    assert result.strongest == ["D12", "D2", "D6"]
    assert result.weakest == ["D15", "D4", "D1"]


@pytest.mark.parametrize(
    ("forward", "reverse", "tendency"), [(3, 1, 100), (1, 3, 0), (3, 3, 50), (2, 1, 75)]
)
def test_a_key_of_minus_one_reverses_an_answer(forward, reverse, tendency):
    assert score(PACK, log_for(a1=forward, a2=reverse)).ocean == {"O": tendency}


def test_the_owner_gets_the_answers_behind_a_tendency():
    assert score(PACK, log_for(a1=2, a2=1)).model_dump()["evidence"] == {
        "O": [
            {"question": "a1", "value": 2, "counted": 2},
            {"question": "a2", "value": 1, "counted": 3},
        ]
    }


def test_a_pack_needs_no_special_questions_or_tendencies():
    pack = read(edited({"/ocean": ..., "/specialQuestions": ..., "/types/1": ...}))
    result = score(pack, log_for(g1=None))
    assert (result.type, result.ocean) == ("MID", {})


def test_the_public_fields_hold_no_sums_or_answers():
    assert score(PACK, log_for()).model_dump(exclude=set(OWNER_ONLY)) == {
        "score": 10,
        "type": "MID",
        "similarity": 100,
        "reached_by": "pattern",
        "pattern": ALL_M,
        "strongest": ["D1", "D2", "D3"],
        "weakest": ["D1", "D2", "D3"],
        "nearest": [{"type": "MID", "similarity": 100}],
        "ocean": {"O": 50},
        "pack": {"slug": "small", "version": "1"},
    }


def test_a_result_survives_storage():
    result = score(PACK, log_for())
    assert Result.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    ("changes", "pointer", "cause"),
    [
        ({"b7": None}, "/answers/b7", "has no answer"),
        ({"g1": None}, "/answers/g1", "has no answer"),
        ({"g1": 3}, "/answers/g2", "has no answer"),
        ({"a/b~": 1}, "/answers/a~1b~0", "not in this pack"),
        ({"a1": 4}, "/answers/a1", "only 1, 2, 3"),
        ({"a1": 0}, "/answers/a1", "only 1, 2, 3"),
        ({"g2": 2}, "/answers/g2", "was not shown"),
    ],
)
def test_bad_answers_are_rejected_with_cause_and_place(changes, pointer, cause):
    with pytest.raises(Rejection, match=cause) as caught:
        score(PACK, log_for(**changes))
    assert (caught.value.code, caught.value.pointer) == ("bad_answers", pointer)


@pytest.mark.parametrize("answers", [{"a1": True}, {"a1": "3"}, {"a1": 2.5}, {"\0": 1}, [3]])
def test_answers_of_the_wrong_kind_are_malformed(answers):
    with pytest.raises(ValidationError):
        Log.model_validate({"answers": answers})
