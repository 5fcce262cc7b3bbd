import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_trees import ILLS, naive_tree

from guesstree.player import InputError, NoMatchError, Player, load_game, load_tree, save_tree, verify
from guesstree.player.rules.feedback import RULES
from guesstree.player.tree.player import play_against


def test_a_whole_game(ills_tree):
    player = Player(ills_tree)
    assert (player.guess, player.candidates) == ("fudgy", tuple(ILLS))
    assert player.advance("00000") == "krill"
    assert player.candidates == ("krill", "prill")
    assert player.advance("02222") == "prill"
    assert player.advance("22222") is None
    assert player.history == (("fudgy", "00000"), ("krill", "02222"), ("prill", "win"))
    assert player.candidates == ("prill",)
    with pytest.raises(InputError, match="already over"):
        player.advance("win")


def test_a_step_scores_no_word(ills_tree, monkeypatch):
    monkeypatch.setitem(RULES, "wordle", None)
    assert Player(ills_tree).advance("00000") == "krill"


@pytest.mark.parametrize(
    ("reply", "error"), [("000", InputError), ("11111", NoMatchError), ("win", NoMatchError)]
)
def test_a_refused_reply_changes_nothing(ills_tree, reply, error):
    player = Player(ills_tree)
    with pytest.raises(error, match=reply):
        player.advance(reply)
    assert (player.guess, player.history) == ("fudgy", ())


def test_an_answer_that_was_ruled_out_cannot_win(ills_tree):
    ills_tree.nodes[1]["guess"] = "drill"
    player = Player(ills_tree)
    player.advance("00000")
    with pytest.raises(NoMatchError):
        player.advance("win")


def test_in_jotto_the_full_count_is_an_anagram_and_no_win():
    player = Player(naive_tree(load_game(["act", "cat", "dog"], feedback="jotto")))
    assert player.advance(3) == "cat"
    with pytest.raises(NoMatchError, match="for the secret write win"):
        player.advance(3)
    assert player.advance("win") is None


def test_identify_ends_on_a_whole_class_with_no_last_guess():
    player = Player(naive_tree(load_game(["act", "dog", "god"], feedback="jotto", finish="identify")))
    assert player.advance("0") is None
    assert player.candidates == ("dog", "god")


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ({"guess": "krill", "next": {}}, "no branch for fudgy:00000 krill:02222"),
        ({"guess": "krill", "next": {"02222": 1}}, "a cycle"),
        ({"guess": "krill", "next": {"02222": -1}}, "no node -1"),
        ({"guess": "kril", "next": {}}, "wrong length"),
    ],
)
def test_a_damaged_tree_is_not_blamed_on_the_replies(ills_tree, node, cause):
    ills_tree.nodes[1] = node
    with pytest.raises(InputError, match=f"the tree is damaged: .*{cause}"):
        play_against(ills_tree, "prill")


@st.composite
def games(draw):
    length = draw(st.integers(1, 4))
    words = sorted(draw(st.sets(st.text("abé1", min_size=length, max_size=length), min_size=1, max_size=12)))
    feedback = draw(st.sampled_from(list(RULES)))
    return load_game(
        words,
        feedback=feedback,
        mode=draw(
            st.sampled_from(["normal", "strict", "hard"] if feedback == "wordle" else ["normal", "strict"])
        ),
        finish=draw(st.sampled_from(["guess", "identify"])),
        weights=draw(st.none() | st.fixed_dictionaries(dict.fromkeys(words, st.integers(1, 9)))),
    )


@settings(max_examples=200)
@given(game=games())
def test_the_file_the_player_and_the_verifier_agree(tmp_path_factory, game):
    tree = naive_tree(game)
    path = tmp_path_factory.getbasetemp() / "random.json"
    save_tree(tree, path)
    assert load_tree(path) == tree
    total = 0
    for secret, weight in zip(game.answers, game.weights or [1] * len(game.answers), strict=True):
        player = play_against(tree, secret)
        assert secret in player.candidates
        total += weight * len(player.history)
    assert verify(tree).total == total
