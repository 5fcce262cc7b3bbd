"""guesstree solve --oracle"""

import os
import signal
import subprocess
import sys
from unittest.mock import MagicMock, Mock

import pytest
from command_lines import command_line
from sample_trees import naive_tree

from guesstree.player import load_game, save_tree
from guesstree.player.oracles import program

HONEST = """
import sys
from guesstree.player.rules.feedback import RULES
rule, secret = sys.argv[1:]
for guess in map(str.strip, sys.stdin):
    print("win" if guess == secret and rule == "jotto" else RULES[rule].reply(guess, secret), flush=True)
"""


def python(script, *arguments):
    return command_line([sys.executable, "-X", "utf8", "-c", script, *arguments])


@pytest.mark.parametrize("finish", ["guess", "identify"])
@pytest.mark.parametrize("feedback", ["wordle", "matches", "jotto", "pegs"])
def test_an_honest_oracle_gives_the_same_game_as_its_secret(run, feedback, finish):
    game = load_game(["act", "cat", "cät", "tac", "tär"], feedback=feedback, finish=finish)
    save_tree(naive_tree(game), "tree.json")
    for secret in ("act", "tär"):
        outcome = run("solve", "tree.json", "--oracle", python(HONEST, feedback, secret))
        assert outcome.status == 0
        assert outcome == run("solve", "tree.json", secret)


def test_no_shell_reads_the_command(run, ills_file):
    script = "import sys; assert sys.argv[1:] == ['$HOME', '>', 'made']; print('20000\\nwin')"
    assert run("solve", ills_file, "--oracle", python(script) + " $HOME > made").status == 0
    assert not os.path.exists("made")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--oracle", python("print(-1)")], 2, "replied -1 to fudgy"),
        (["--oracle", python("print(11111)")], 1, "reply to fudgy is impossible"),
        (["--oracle", python("print('Your guess?')")], 2, "'Your guess?' is not a reply"),
        (["--oracle", python("import os; os.write(1, b'\\xff' * 9999)")], 2, "is not a reply"),
        (["--oracle", python("exit(7)")], 2, "exited with status 7 before it replied to fudgy"),
        (["--oracle", python("open(0).read()"), "--timeout", 0.1], 2, "no reply to fudgy within 0.1 s"),
        (["--oracle", "./absent"], 2, "cannot start the oracle './absent'"),
        pytest.param(["--oracle", "'open"], 2, "No closing quotation", marks=pytest.mark.posix),
        (["--oracle", ""], 2, "it is empty"),
        (["--oracle", "./absent", "--timeout", "nan"], 2, "positive number of seconds"),
        (["drill", "--oracle", "./absent"], 2, "give either"),
        (["drill", "--timeout", 1], 2, "--timeout is for"),
        ([], 2, "give either"),
    ],
)
def test_a_failure_is_one_line_and_a_status(run, ills_file, options, status, cause):
    outcome = run("solve", ills_file, *options)
    assert (outcome.status, outcome.out) == (status, "")
    assert outcome.err.count("\n") == 1
    assert cause in outcome.err


def test_the_moves_before_a_failure_are_shown(run, ills_file):
    outcome = run("solve", ills_file, "--oracle", python("print('00000')"))
    assert (outcome.status, outcome.out) == (2, "fudgy 00000\n")
    assert "before it replied to krill" in outcome.err


@pytest.mark.posix
@pytest.mark.parametrize(("replies", "status"), [("20000\nwin", 0), ("-1", 2), ("00000", 143)])
def test_the_oracle_and_its_children_are_ended(ills_file, replies, status):
    stubborn = python(
        "import os, sys, time; os.fork() and print(sys.argv[1], flush=True); time.sleep(90)", replies
    )
    command = [sys.executable, "-m", "guesstree.cli", "solve", ills_file, "--oracle", stubborn]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        if status == 143:
            assert process.stdout.readline() == b"fudgy 00000\n"
            process.send_signal(signal.SIGTERM)
        # Both oracle processes share this standard error, so it ends only once they are gone.
        process.communicate(timeout=45)
    assert process.returncode == status


def test_windows_gets_the_command_as_it_is_and_ends_the_programs_children(monkeypatch):
    process, system = Mock(pid=77, **{"poll.return_value": None}), MagicMock()
    system.Popen.return_value = process
    monkeypatch.setattr(program, "subprocess", system)
    monkeypatch.setattr(program, "sys", Mock(platform="win32"))
    program.Oracle(r"C:\O'Brien\bot.exe", 1).close()
    assert system.Popen.call_args.args == (r"C:\O'Brien\bot.exe",)
    assert system.run.call_args.args == (["taskkill", "/F", "/T", "/PID", "77"],)
