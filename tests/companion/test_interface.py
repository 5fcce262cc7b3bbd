"""The companion as a bot author meets it: through its public names alone."""

import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from guesstree.companion import Companion, Hints, Host
from guesstree.player import InputError, load_game, load_tree

WORDLE = load_tree("wordle")


def play_out(companion, host):
    while (advice := companion.advice()) is not None:
        companion.play(advice.guess, host.reply(advice.guess))
    return companion.history


def test_a_game_on_the_tree_loads_no_numpy():
    script = """if True:
        import sys
        from guesstree.companion import Companion, Host
        from guesstree.player import load_tree
        game = Companion(load_tree("wordle"))
        host = Host(game.tree, "giant")
        while not game.over:
            game.play(game.advice().guess, host.reply(game.advice().guess))
        print(game.review()[-1].reply, "numpy" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "win False\n"


def test_a_fork_moves_on_its_own(ills_tree):
    game = Companion(ills_tree, [("fudgy", "00000")])
    fork = game.fork()
    fork.play("krill", "win")
    assert (fork.over, game.over, fork.hints()) == (True, False, Hints([], []))
    fork.undo()
    fork.undo()
    assert (fork.history, len(game.history)) == ((), 1)
    assert game.fork(0).candidates == ills_tree.game.answers


def test_many_games_in_many_threads_end_as_they_do_alone():
    start = Companion(WORDLE)
    hosts = [Host(WORDLE, seed=str(seed)) for seed in range(40)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda host: play_out(start.fork(), host), hosts))
    assert together == [play_out(Companion(WORDLE), host) for host in hosts]
    assert start.history == ()


def test_a_count_may_be_a_number():
    game = Companion(load_game("guess-the-word"))
    game.play("ACCKZZ", 3)
    assert game.history == (("acckzz", "3"),)


def test_known_advice_never_searches():
    assert Companion(WORDLE).known_advice().guess == "salet"
    assert Companion(WORDLE, [("crane", "00000")]).known_advice() is None


@pytest.mark.parametrize(
    "call",
    [
        lambda game: Companion("wordle"),
        lambda game: game.play(None, "00000"),
        lambda game: game.play("crane", None),
        lambda game: game.correct("1", "00000"),
        lambda game: game.fork(2),
        lambda game: game.hints(0),
        lambda game: game.advice("soon"),
        lambda game: Host(WORDLE, "zzzzz"),
        lambda game: Host(WORDLE).reply("cranes"),
    ],
)
def test_a_wrong_argument_is_an_input_error(call):
    with pytest.raises(InputError):
        call(Companion(WORDLE, [("salet", "00000")]))


def test_the_example_bot(repository):
    bot = runpy.run_path(str(repository / "examples" / "bot.py"))["Bot"]()
    assert bot.answer("a", "new") == "Try tarse. Words left: 2309."
    assert bot.answer("a", "CRANE bbggb").endswith("Words left: 16.")
    assert bot.answer("b", "undo") == "Sorry: there is nothing to undo."
    assert bot.answer("a", "giannt ggggg").startswith("Sorry: 'giannt' has length 6")
    assert bot.answer("a", "guano ggggg") == "Solved in 2!"
    assert bot.answer("a", "hello").startswith("Send a guess")
