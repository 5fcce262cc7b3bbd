"""The host that always gives the reply that keeps most candidates."""

import random
from collections import Counter

import pytest

from guesstree.companion import Host
from guesstree.player import InputError, NoMatchError, load_game


@pytest.mark.parametrize("name", ["wordle", "mastermind-3x4", "jotto-3"])
def test_each_reply_keeps_most_candidates_and_fits_the_earlier_ones(name):
    game, chance = load_game(name), random.Random(1)
    host, candidates, reply = Host(game, adversary=True), game.answers, None
    while reply != "win":
        guess = chance.choice(candidates)
        sizes = Counter(game.reply(guess, word) for word in candidates)
        reply = host.reply(guess)
        assert sizes[reply] == max(sizes.values())
        assert reply != "win" or len(candidates) == 1
        candidates = [word for word in candidates if game.reply(guess, word) == reply]
        assert host.secret in candidates


def test_it_follows_another_history():
    host = Host(load_game(["drill", "frill"]), adversary=True)
    assert [host.reply("drill"), host.reply("frill")] == ["02222", "win"]
    host.follow([])
    assert host.reply("frill") == "02222"
    with pytest.raises(NoMatchError):
        host.follow([("drill", "00000")])


@pytest.mark.parametrize("given", [{"secret": "drill"}, {"seed": "1"}])
def test_it_takes_no_secret(given):
    with pytest.raises(InputError, match="no secret and no seed"):
        Host(load_game(["drill", "frill"]), adversary=True, **given)


def test_undo_frees_it_in_the_terminal(run):
    outcome = run("play", "drill,frill", "--host", "--adversary", typed="drill\nundo\nfrill\ndrill\n")
    assert "Solved in 2 guesses: drill" in outcome.out
    assert "could have been" in run("play", "drill,frill", "--host", "--adversary").out
    assert "add --host" in run("play", "--adversary").err
    assert "no use for --seed" in run("play", "--host", "--adversary", "--seed", "1").err
