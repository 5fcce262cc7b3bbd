import json
from string import ascii_lowercase
from types import SimpleNamespace

import pytest
from brute_force_wins import most_wins

from guesstree.compiler import Solution, compile_tree
from guesstree.compiler import guess_the_word as solution
from guesstree.compiler.runtime.clock import Clock, Stopped
from guesstree.player import InputError, Master, OutOfGuessesError, SearchStoppedError, load_game

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

EXAMPLE = ["acckzz", "ccbazz", "eiowzz", "abcczz"]
RUNS = [letter * 6 for letter in ascii_lowercase[:12]]  # Each guess rules out only itself.


def guesses_taken(words, secret, master_allows=10, **options):
    master = Master(secret, words, master_allows)
    assert Solution().findSecretWord(words, master, **options) == secret
    assert master.found
    return master.guesses


def test_the_example_takes_two_guesses_at_most():
    assert sorted(guesses_taken(EXAMPLE, secret) for secret in EXAMPLE) == [1, 2, 2, 2]


def test_a_single_word_is_still_guessed():
    assert guesses_taken(["hamada"], "hamada") == 1


def test_a_larger_budget_needs_no_warning():
    assert max(guesses_taken(RUNS, secret, 12, allowed_guesses=12) for secret in RUNS) == 12


def test_an_impossible_budget_warns_and_plays_on():
    with pytest.warns(UserWarning, match="it is proven .* 10 of 12 secrets fit the budget"):
        assert sorted(guesses_taken(RUNS, secret, 12) for secret in RUNS) == list(range(1, 13))


def test_the_masters_error_is_passed_on():
    with pytest.raises(OutOfGuessesError):
        [guesses_taken(EXAMPLE, secret, 1) for secret in EXAMPLE]


def test_the_master_gets_the_words_as_they_were_written():
    master = SimpleNamespace(guess={"AB": 1, "AC": 2, "DD": 0}.__getitem__)
    assert Solution().findSecretWord(["AB", "AC", "DD"], master) == "AC"


def slow_machine(monkeypatch, seconds_needed):
    """A tree within the cap takes this long to find or rule out, and the search for wins gets no time."""
    compile_game = solution.compile_game

    def slowly(game, *, time_limit, **options):
        if game.objective != "wins" and time_limit < seconds_needed:
            raise SearchStoppedError("time ran out")
        return compile_game(game, time_limit=1e-9 if game.objective == "wins" else time_limit, **options)

    monkeypatch.setattr(solution, "compile_game", slowly)


@pytest.mark.parametrize(("seconds", "claim"), [(5, "it is proven"), (1000, "neither found nor ruled out")])
def test_a_proof_is_waited_for_and_claimed_only_if_it_came(monkeypatch, seconds, claim):
    slow_machine(monkeypatch, seconds)
    with pytest.warns(UserWarning, match=f"{claim}.* best chance that was found"):
        guesses_taken(RUNS, RUNS[0], 12)


def test_as_many_secrets_fit_as_can():
    words = ["aac", "abd", "acb", "acd", "ade", "bba", "bcd", "caa", "cab", "ccb", "cea", "ddc", "edc"]
    game = load_game(words, feedback="matches", objective="wins", max_guesses=3)
    with pytest.warns(UserWarning, match=f"best chance, in which {most_wins(game)} of {len(words)} "):
        taken = [guesses_taken(words, secret, 12, allowed_guesses=3) for secret in words]
    assert sum(guesses <= 3 for guesses in taken) == most_wins(game)
    least_total = compile_tree(words, feedback="matches", jobs=1).result
    assert sum(least_total.histogram[guesses] for guesses in (1, 2, 3)) < most_wins(game)


def test_ctrl_c_is_not_taken_for_a_time_limit(monkeypatch):
    interrupts, check = [Stopped("interrupt")], Clock.check

    def interrupt_once(clock):
        if interrupts:
            clock.stopped = "interrupt"
            raise interrupts.pop()
        check(clock)

    monkeypatch.setattr(Clock, "check", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        guesses_taken(EXAMPLE, EXAMPLE[0])


@pytest.mark.parametrize(
    ("words", "budget", "cause"),
    [
        ([], 10, "no words"),
        ("acckzz", 10, "a list"),
        (["Ab", "ab"], 10, "one case"),
        (EXAMPLE, 0, "positive"),
    ],
)
def test_bad_input_is_refused(words, budget, cause):
    with pytest.raises(InputError, match=cause):
        Solution().findSecretWord(words, Master("acckzz", EXAMPLE), budget)


@pytest.mark.parametrize("secret", ["hbaczn", "ccoyyo", "anqomr"])
def test_the_published_lists_fit_ten_guesses(shared_data, secret):
    words = json.loads((shared_data / "guess-the-word" / f"{secret}.json").read_text())
    assert max(guesses_taken(words, word) for word in [secret, *words[::20]]) <= 10


def test_the_published_list_that_needs_more(shared_data):
    words = json.loads((shared_data / "guess-the-word" / "aaaata.json").read_text())
    with pytest.warns(UserWarning, match="it is proven .* best chance, in which 34 of 100 secrets"):
        guesses_taken(words, "aaaata", 30)
    assert guesses_taken(words, "aaaata", 30, allowed_guesses=30) <= 30
