"""`play`, `today`, `next` and `solve` with --boards."""

import json
import sys

import pytest
from command_lines import command_line

from guesstree.cli.terminal.grid import grid
from guesstree.companion import Boards, BoardsHost
from guesstree.player import load_tree

FAST = "--time-limit", "0.01"
ILLS = "drill,frill,grill,krill,prill"
ENDGAME = "salet:01010/10002", "birch:00110/01000"


def test_next_gives_one_word_and_says_what_is_proven(run):
    early = run("next", "wordle", "salet:01000/00200/00000/10010", "--boards", "4", *FAST)
    assert early.status == 0 and len(early.out) == 6 and "about" in early.err and "not proven" in early.err
    late = run("next", "wordle", *ENDGAME, "--boards", "2")
    assert "proven optimal" in late.err and "holds for the listed answers" in late.err


def test_next_as_json(run):
    report = json.loads(
        run("next", "wordle", *ENDGAME, "crane:win/00000", "--boards", "2", "--json", "--hints").out
    )
    # Foist, joist, moist, posit and twist are left, and one guess tells them all apart.
    assert (report["expected"], report["guaranteed"], report["guesses_left"]) == (2, 2, 4) and report[
        "proven"
    ]
    first, second = report["boards"]
    assert (first["word"], first["remaining"], second["word"], second["remaining"]) == ("crane", 0, None, 5)
    assert "hints" in second and "hints" not in first
    over = json.loads(run("next", ILLS, "drill:win/02222", "frill:win", "--boards", "2", "--json").out)
    assert over["guess"] is None and [board["word"] for board in over["boards"]] == ["drill", "frill"]


def test_a_tree_takes_a_cap_for_all_boards(run, ills_file):
    assert "The cap of 2 cannot be" in run("next", ills_file, "--boards", "2", "--max-guesses", "2").err


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("next wordle --boards 33", 2, "1 to 32"),
        ("next wordle salet --boards 2", 2, "GUESS:REPLY/REPLY"),
        ("next wordle salet:00000 --boards 2", 2, "a reply for each open board"),
        ("next wordle salet:00000/00000 sloth:00000/20000 --boards 2", 1, "board 2: no answer fits"),
        ("play wordle-hard --boards 2", 2, "no hard mode"),
        ("play --host --adversary --boards 2", 2, "hosts one board"),
        ("today --boards 2 --mode hard", 2, "no hard mode"),
        ("solve wordle crane --boards 2", 2, "give 2 secrets"),
        ("solve wordle crane,crane --boards 2", 2, "must differ"),
        ("solve wordle crane moist", 2, "add --boards 2"),
    ],
)
def test_one_line_for_what_cannot_be_done(run, command, status, cause):
    done = run(*command.split())
    assert (done.status, done.out, done.err.count("\n")) == (status, "", 1) and cause in done.err


def test_solve_writes_moves_that_next_takes(run):
    done = run("solve", "wordle", "crane,moist", "sloth", "--boards", "3", *FAST)
    moves = [line.replace(" ", ":") for line in done.out.splitlines()]
    ending = f"Solved 3 boards in {len(moves)} guesses: crane moist sloth\n"
    assert done.err == ending == run("next", "wordle", *moves, "--boards", "3").err


def test_solve_against_a_program(run):
    code = """import sys
played = set()
for guess in sys.stdin:
    played.add(guess[0])
    print(*("win" if first in played else "02222" for first in "pd"), flush=True)"""
    done = run("solve", ILLS, "--boards", "2", "--oracle", command_line([sys.executable, "-c", code]))
    assert done.status == 0 and done.err.endswith("prill drill\n")


def test_replies_come_a_few_at_a_time_and_slips_are_mended(run):
    lines = [
        *("grill", "02222/", "0222", "win", "undo", "02222 02222"),  # A slip, and a win on the wrong board.
        *("drill:02222/02222/win", "fix 2 3 02222", "fix 2 1 win", "show", "hint"),
        *("krill -/win/02222", "prill", "22222"),
    ]
    done = run("play", ILLS, "--boards", "3", typed="\n".join(lines))
    (complaint,) = done.err.partition("quit.\n\n")[2].splitlines()
    assert complaint.startswith("board 2: '0222' is not a reply")
    assert done.out.endswith("Solved 3 boards in 4 guesses: drill krill prill\n")


def test_fix_accepts_the_change_that_a_conflict_proposes(run):
    lines = "crane 00100/00000", "moist 01011/00000", "sloth win/01000", "fix"
    done = run("today", "--boards", "2", "--first", "crane", *FAST, typed="\n".join(lines))
    assert "your opening" in done.out and "board 1: no answer fits" in done.err
    assert done.out.index("conflict") < done.out.index("solved")


def test_a_host_keeps_its_secrets_until_the_end(run):
    command = "play", ILLS, "--boards", "2", "--host", "--seed", "a"
    secrets = run(*command, typed="quit").out.splitlines()[-1].removeprefix("The secrets were ")[:-1].split()
    done = run(*command, typed="\n".join(secrets))
    assert f"Solved 2 boards in 2 guesses: {' '.join(secrets)}\n" in done.out and "luck" in done.out


@pytest.mark.parametrize(("columns", "bands"), [(400, 1), (80, 3), (40, 8), (10, 15)])
def test_the_boards_fit_the_terminal(monkeypatch, columns, bands):
    monkeypatch.setenv("COLUMNS", str(columns))
    boards = Boards(load_tree("wordle"), 16)
    host = BoardsHost(boards, seed="1")
    boards.play(host.secrets[0], host.replies(host.secrets[0], boards))
    lines = grid(boards)
    assert sum("board" in line for line in lines) == bands and max(map(len, lines)) < max(columns, 24)
    assert "solved" in "".join(lines)


def test_a_game_on_several_boards_is_reviewed(run):
    done = run("review", ILLS + ",fudgy", "fudgy", "drill", "krill", "drill", "--boards", "2", "--json")
    moves = json.loads(done.out)["moves"]
    assert [move["guess"] for move in moves] == ["fudgy", "drill", "krill"] and moves[-1]["reply"] == [
        "win",
        None,
    ]
    assert all(move["lost"] is not None for move in moves)
    command = "review", "wordle", "fuzzy", "crane", "moist", "--boards", "2", *FAST
    assert "perhaps salet" in run(*command).out
    assert "? not known" in run(*command, "--figures").out


def test_today_calls_its_tree_what_list_does(run):
    (listed,) = [line for line in run("list").out.splitlines() if "proven" in line and "today " in line]
    claim = listed[listed.index("proven") :]
    assert claim.startswith("proven optimal for this opener") and claim in run("today").out
    report = json.loads(run("next", "wordle-today", "--json").out)
    assert (report["proven"], report["claim"]) == (False, claim)
