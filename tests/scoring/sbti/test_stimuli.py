from scoring.draws import Draws
from scoring.sbti.player import play
from scoring.sbti.records import ShownText
from scoring.sbti.rules import score
from scoring.sbti.stimuli import make_stimuli, question_order
from scoring.sbti.trials import TRIAL_COLUMNS, pace, trials
from tests.scoring.sbti.packs import answer, draft, edited, log_for, read

PACK = read(draft())


def ids(seed, pack=PACK):
    return [question.id for question in question_order(pack, seed)]


def test_the_seed_alone_fixes_the_order():
    assert ids(1) == ids(1) != ids(2)


def test_every_question_comes_once():
    assert sorted(ids(5)) == sorted(log_for(g2=1).answers)


def test_a_special_question_can_be_anywhere_but_first():
    assert {ids(seed).index("g1") for seed in range(300)} == set(range(1, 31))


def test_follow_ups_come_right_after_their_gates_however_the_pack_lists_them():
    content = edited({"/specialQuestions/0/showIf": answer("b9", 1)})
    content["specialQuestions"].reverse()
    pack = read(content)
    for seed in range(20):
        order = ids(seed, pack)
        assert order[order.index("b9") :][:3] == ["b9", "g1", "g2"]


def test_a_question_is_translated_and_gives_away_only_its_condition():
    marks = {"language": "de", "direction": "ltr"}
    stimuli = make_stimuli(PACK, 1, lambda text: ShownText(text=text.upper(), **marks)).model_dump()
    by_id = {question["id"]: question for question in stimuli.pop("questions")}
    assert stimuli == {"pack": {"slug": "small", "version": "1"}}
    assert set(by_id["a1"]) == {"id", "text", "options", "showIf", *marks}
    assert by_id["g2"] == {
        "id": "g2",
        "text": "THEN",
        "options": [{"label": f"OPTION {value}", "value": value, **marks} for value in (1, 2)],
        **marks,
        "showIf": {"question": "g1", "value": 3},
    }


def test_the_simulated_player_takes_every_path_and_is_never_rejected():
    stimuli = make_stimuli(PACK, 1)
    results = [score(PACK, play(stimuli, Draws(seed))) for seed in range(100)]
    assert {result.type for result in results} == {"MID", "NONE", "HIDDEN"}


def test_trials_are_the_shown_questions_numbered_in_order():
    rows = trials(PACK, 7, log_for())
    assert [row["question"] for row in rows] == [id_ for id_ in ids(7) if id_ != "g2"]
    assert [row["trial"] for row in rows] == list(range(1, 32))
    assert all(list(row) == list(TRIAL_COLUMNS) for row in rows)


def test_a_trial_tells_the_options_position_from_its_value():
    rows = {row["question"]: row for row in trials(PACK, 7, log_for(b2=3))}
    assert (rows["b2"]["dimension"], rows["b2"]["option"], rows["b2"]["value"]) == ("D2", 1, 3)
    assert rows["g1"]["dimension"] is None


def test_thirty_answers_take_at_least_nine_seconds():
    assert pace(log_for(g1=None)).least_s == 9
