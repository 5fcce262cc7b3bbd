"""Several boards through the API."""

import pytest
from api_client import client_for, refusal

from guesstree.companion import Boards
from guesstree.player import load_tree


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with client_for(tmp_path_factory.mktemp("uploads")) as client:
        yield client


def test_a_game_is_played_to_its_end(client):
    game, secrets, moves = load_tree("mastermind-4x6").game, ["1234", "6611", "2552"], []
    while not (position := client.ask("position", game="mastermind-4x6", boards=3, moves=moves))["over"]:
        guess, boards = position["advice"]["guess"], position["boards"]
        assert all(
            board["candidates"] == [secret]
            for board, secret in zip(boards, secrets, strict=True)
            if board["over"]
        )
        moves.append(
            [
                guess,
                [None if b["over"] else game.reply(guess, s) for b, s in zip(boards, secrets, strict=True)],
            ]
        )
    assert (position["moves"], position["advice"], position["max_guesses"]) == (moves, None, 8)


def test_replies_are_read_in_any_form_and_each_board_stands_alone(client):
    moves = [["SALET", "bybbb/ggggg/00000"], ["crane", ["22222", "00000"]], ["abbey", ["00000"]]]
    position = client.ask("position", game="wordle", boards=3, moves=moves[:2])
    assert position["moves"][1] == ["crane", ["win", None, "00000"]]
    boards = Boards(load_tree("wordle"), 3, moves[:2])
    assert [board["remaining"] for board in position["boards"]] == list(map(len, boards.candidates))
    assert [board["conflict"] is not None for board in position["boards"]] == [True, False, False]
    assert (position["boards"][1]["unlisted"], position["advice"]) == (True, None)


def test_a_guess_is_checked_and_a_game_says_how_many_boards_it_has(client):
    assert client.ask("guess", game="wordle", boards=2, guess=" Crane") == {"guess": "crane"}
    most = {
        name: client.http.get(f"/api/games/{name}").json["most_boards"] for name in ("wordle", "wordle-hard")
    }
    assert most == {"wordle": 32, "wordle-hard": 1}


@pytest.mark.parametrize(
    ("route", "fields", "reason"),
    [
        ("position", {"boards": 33}, "from 1 to 32"),
        ("position", {"boards": "2"}, "whole number"),
        ("position", {"game": "wordle-hard"}, "no hard mode"),
        ("position", {"max_guesses": 1}, "at least 2"),
        ("position", {"boards": 1, "max_guesses": 9}, "for several boards"),
        ("position", {"moves": [["salet", ["00000"]]]}, "in row 1, give a reply for each open board"),
        ("position", {"moves": [["salet", ["00000", "22221"]]]}, "in row 1, board 2"),
        ("position", {"moves": [["salet", [["00000"], {}]]]}, "guesses with their replies"),
        ("guess", {"guess": "xxxxx"}, "not in this game's list"),
        ("candidates", {}, "ask for one board"),
        ("review", {"secret": "crane"}, "for one board"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(client, route, fields, reason):
    assert reason in refusal(client.post(route, **{"game": "wordle", "boards": 2} | fields))


def test_a_record_ends_at_a_win_that_a_correction_has_ruled_out(client):
    moves = [["salet", "00000/00000"], ["crane", "win/00000"], ["humid", "-/00000"]]
    line = {"game": "wordle", "boards": 2, "moves": moves}
    assert "no guess follows the win" in refusal(client.post("position", **line))
    assert client.ask("position", **line, played=3)["boards"][0]["conflict"]["rows"] == [1, 2]


def test_several_boards_have_hints_and_a_review(client):
    line = {"game": "wordle", "boards": 2, "moves": [["salet", ["win", "22220"]]]}
    finished, hints = client.ask("hints", **line)["boards"]
    assert finished is None and hints["by_expected"][0]["largest"] == 1
    assert [(move["reply"], move["lost"]) for move in client.ask("review", **line)["moves"]] == [
        (["win", "22220"], 0)
    ]


def test_a_refused_reply_has_a_code_and_a_place(client):
    moves = [["salet", ["00000", "00000"]], ["crony", ["00000", "22221"]]]
    refused = client.post("position", game="wordle", boards=2, moves=moves).json
    assert (refused["code"], refused["row"], refused["board"]) == ("bad_reply", 2, 2)
