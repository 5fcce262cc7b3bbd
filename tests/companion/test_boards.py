"""A game on several boards: moves, corrections, conflicts and hosting."""

import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest

from guesstree.companion import Boards, BoardsHost, BoardsSolver
from guesstree.companion.moves import write_replies
from guesstree.player import Game, InputError, NoMatchError, load_game, load_tree
from guesstree.player.lists.familiar import slurs_in

FIRST = "01000", "00200", "00000", "10010"
ILLS = "drill", "frill", "grill", "krill", "prill"


@pytest.fixture(scope="module")
def start():
    return Boards(load_tree("wordle"), 4)


@pytest.fixture
def boards(start):
    return start.fork()


def play(boards, secrets, *guesses):
    host = BoardsHost(boards, secrets)
    for guess in guesses:
        boards.play(guess, host.replies(guess, boards))
    return boards


@pytest.mark.parametrize(
    "replies",
    [
        FIRST,
        "01000/00200/00000/10010",
        " 01000 / 00200 / 00000 / 10010/",
        "01000 00200 00000 10010",
        "01000,00200, 00000,10010",
        "BYBBB|bbgbb|.....|y..y.",
        "⬛🟨⬛⬛⬛ ⬛⬛🟩⬛⬛\n⬜️⬜️⬜️⬜️⬜️ 🟨⬛⬛🟨⬛",
        "⬛🟨⬛⬛⬛⬛⬛🟩⬛⬛⬛⬛⬛⬛⬛🟨⬛⬛🟨⬛",
    ],
)
def test_replies_in_any_usual_form(boards, replies):
    boards.play("SALET", replies)
    assert boards.history == (("salet", FIRST),)
    assert [len(words) for words in boards.candidates] == [102, 27, 221, 38]


@pytest.mark.parametrize(
    "replies",
    [["00000", None, "00000", "00000"], ["00000"] * 3, "00000//00000/00000", "00000 - 00000 00000"],
)
def test_a_finished_board_needs_no_reply(boards, replies):
    boards.play("crane", "00000/22222/00000/00000")
    boards.play("moist", replies)
    assert [write_replies(row) for _, row in boards.history] == [
        "00000/win/00000/00000",
        "00000/-/00000/00000",
    ]
    assert (boards.open, boards.guesses_left) == ((1, 3, 4), 7)


@pytest.mark.parametrize(
    ("guess", "replies", "cause"),
    [
        ("moist", "00000/00000", r"each open board \(1, 3, 4\).* 3, not 2"),
        ("moist", "00000/00000/00000/00000", "board 2 is finished"),
        ("moist", [None, None, "00000", "00000"], "board 1 is still open"),
        ("moist", "00000/00000/0000", "board 4: '0000' is not a reply"),
        ("moist", "00000/22221/00000", "board 3: moist cannot get"),
        ("moist", None, "must be a text or a list"),
        ("mmmmm", "00000/00000/00000", "not in this game's list"),
    ],
)
def test_a_refused_move_changes_nothing(boards, guess, replies, cause):
    boards.play("crane", "00000/win/00000/00000")
    before = boards.history, boards.candidates
    with pytest.raises(InputError, match=cause):
        boards.play(guess, replies)
    assert (boards.history, boards.candidates) == before


@pytest.mark.parametrize(
    ("changes", "count", "cap", "cause"),
    [
        ({"mode": "hard"}, 2, None, "no hard mode"),
        ({"finish": "identify"}, 2, None, "finish identify"),
        ({"objective": "minimax"}, 2, None, "not minimax"),
        ({}, 0, None, "1 to 32, not 0"),
        ({}, 33, None, "1 to 32, not 33"),
        ({}, 6, None, "6 different answers"),
        ({}, 3, 2, "at least 3 guesses"),
    ],
)
def test_what_has_no_meaning_is_refused(changes, count, cap, cause):
    with pytest.raises(InputError, match=cause):
        Boards(Game(ILLS, ILLS, **changes), count, max_guesses=cap)


def test_the_cap_is_for_all_boards():
    game = Game(ILLS, ILLS, max_guesses=3)
    assert [Boards(game, 2, max_guesses=cap).guesses_left for cap in (None, 4, 0)] == [7, 4, None]
    assert Boards(game, 2, max_guesses=0).advice().within_cap
    late = play(Boards(game, 2, max_guesses=2), ILLS[:2], "krill").advice()
    assert (late.chance, late.cap_ruled_out, late.guaranteed) == (0, True, 4)


def test_a_conflict_is_mended_on_its_own_board(boards):
    boards.play("crane", "00100/00000/00000/00000")
    boards.play("moist", "01011/00000/00000/02000")
    boards.play("sloth", "win/01000/00000/00100")
    with pytest.raises(NoMatchError, match="board 1: no answer fits"):
        boards.advice()
    (number, conflict), before = *boards.conflicts().items(), boards.candidates
    boards.correct(conflict.fix.row, number, conflict.fix.reply)
    assert boards.candidates == (("sloth",), *before[1:]) and boards.open == (2, 3, 4)
    boards.undo()
    assert boards.candidates == before


def test_a_win_can_be_put_in_and_taken_back(boards):
    play(boards, ["crane", "moist", "sloth", "geese"], "salet", "crane", "moist")
    whole = boards.history
    boards.correct(1, 1, "win")
    assert [replies[0] for _, replies in boards.history] == ["win", None, None]
    with pytest.raises(InputError, match="finished in row 1"):
        boards.correct(2, 1, "win")
    with pytest.raises(InputError, match="replies for rows 1 to 3"):
        boards.correct(1, 1, "01010")
    boards.correct(1, 1, "01010/win")
    assert boards.history == whole


def test_forks_drops_and_resets(boards):
    boards.play("salet", FIRST)
    other = boards.fork()
    other.drop("billy")
    assert "billy" in boards.candidates[1] and "billy" not in other.game.guesses + other.candidates[1]
    other.reset()
    assert other.history == boards.fork(0).history == () and "billy" not in other.candidates[0]
    other.undo()
    other.undo()
    assert other.candidates == boards.candidates
    boards.boards[0].play("crane", "00100")
    assert len(boards.history) == 1
    with pytest.raises(InputError, match="nothing to undo"):
        boards.fork(0).undo()


@pytest.mark.parametrize(
    "secrets", [["guano", "crane", "moist", "kazoo"], ["grand", "guano", "brand", "drank"]]
)
def test_secrets_that_are_no_answers_are_found(boards, secrets):
    host, was_unlisted = BoardsHost(boards, secrets), False
    while advice := boards.advice(0.02):
        boards.play(advice.guess, host.replies(advice.guess, boards))
        was_unlisted |= any(boards.unlisted)
    assert was_unlisted and boards.over and [words[0] for words in boards.candidates] == secrets


def test_boards_that_cannot_differ_are_played_on_without_a_proof():
    boards = Boards(Game(ILLS[:2], ILLS), 2, [("drill", "02222/02222")])
    advice = boards.advice()
    assert (boards.crowded, advice.guess, advice.proven) == ((1, 2), "frill", False)
    boards.play("frill", "win/02222")
    assert boards.candidates[1] == ILLS[2:] and boards.advice().proven


def test_the_secrets_are_known_to_differ():
    advice = Boards(Game(ILLS[:3], ILLS), 2, [("drill", "02222/02222")]).advice()
    assert (advice.expected, advice.guaranteed, advice.proven) == (2, 2, True)


def test_a_withheld_word_is_only_a_last_resort():
    game = Game(ILLS, tuple(sorted((*ILLS, "fudgy"))))
    assert Boards(game, 2).advice().guess == "fudgy"
    assert Boards(game, 2, avoid=["fudgy", "drill"]).advice().guess in ILLS[1:]
    boards = Boards(game, 2, suggest=["fudgy"])
    assert boards.advice().guess == "fudgy" and not boards.advice().proven
    play(boards, ["krill", "drill"], "fudgy", "drill")
    assert boards.advice().guess in ("krill", "prill")


def test_slurs_are_withheld():
    class Watching(BoardsSolver):
        def solve(self, position, time_limit):
            self.withheld = position.withheld
            return super().solve(position, time_limit)

    game, solver = load_game("wordle"), Watching()
    Boards(game, 2, [("salet", "22000/00222")], solver=solver).advice(0.01)
    assert solver.withheld == slurs_in(game) != set()


def test_the_opener_of_a_tree_needs_no_search():
    code = "import sys; from guesstree.companion import Boards; from guesstree.player import load_tree; "
    code += "print(Boards(load_tree('wordle'), 4).advice().guess, 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "salet False\n"


def test_an_early_move_is_an_estimate_that_depends_on_the_position_alone(start):
    used = BoardsSolver()
    for replies in "00000/00001/00002/00010", "20000/02000/00020/00100":
        Boards(start.tree, 4, [("salet", replies)], solver=used).advice(0.001)
    found = [
        Boards(start.tree, 4, [("salet", replies)], solver=solver).advice(0.02)
        for solver, replies in [(None, FIRST), (used, FIRST[::-1])]
    ]
    assert found[0] == found[1] == replace(found[0], proven=False, guaranteed=None, within_cap=False)
    assert 5.8 < found[0].expected < 6.3


@pytest.mark.parametrize("count", [2, 3])
def test_rollouts_estimate_what_the_exact_search_finds(count):
    words = load_game("mastermind-3x3").answers
    game = Game(words[:14], words, "pegs", weights=tuple(1 + index % 4 for index in range(14)))
    exact, estimate = (Boards(game, count).advice(seconds) for seconds in (60, 0.00005 * count))
    assert exact.proven and estimate.guaranteed is None
    assert estimate.expected == pytest.approx(exact.expected, abs=0.35)


def test_a_host_draws_different_secrets_by_weight():
    boards = Boards(Game(ILLS[:3], ILLS, weights=(6, 3, 1)), 2)
    drawn = Counter(BoardsHost(boards, seed=str(seed)).secrets for seed in range(2700))
    for (a, b), mass in {(0, 1): 18, (1, 0): 18, (0, 2): 6, (2, 0): 6, (1, 2): 3, (2, 1): 3}.items():
        assert drawn.pop((ILLS[a], ILLS[b])) == pytest.approx(50 * mass, rel=0.2)
    assert not drawn and BoardsHost(boards, seed="x").secrets == BoardsHost(boards, seed="x").secrets
    with pytest.raises(InputError, match="must differ"):
        BoardsHost(boards, ["drill", "DRILL"])


@pytest.mark.posix
def test_ctrl_c_stops_a_long_search():
    class Interrupted(BoardsSolver):
        def solve(self, position, time_limit):
            super().solve(position, 0.001)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            return super().solve(position, time_limit)

    with pytest.raises(KeyboardInterrupt):
        Boards(load_game("mastermind-4x4"), 2, solver=Interrupted()).advice(1e9)
