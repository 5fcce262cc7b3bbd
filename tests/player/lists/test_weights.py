"""Reading weights, scaling them to integers, and verifying a weighted tree against a list."""

from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_trees import naive_tree

from guesstree.player import InputError, VerificationError, load_game, verify
from guesstree.player.lists.options import ListOptions
from guesstree.player.lists.reader import read_list
from guesstree.player.lists.weights import scale_weights

WORDS = ["ab", "cd", "ef"]


def read_weighted(path):
    return read_list(path, ListOptions(on_note=print), weighted=True).weights


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "weights.txt"
        path.write_bytes(content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        "ab 2.5\ncd 1\n",
        "\ufeffCD\t1\r\n\r\nAB\t\t25e-1\r\nab  2.50",
        "Word,Frequency,\nab, 2.5,\n,,\ncd,1,",
        '"word";"weight"\n"ab";"2.5"\n"cd";1',
        '{"ab": 2.5, "CD": 1}',
        "Counts of 2024\n\nWort;Anzahl\nab;2,5\ncd;1",
        "ab 2,5\ncd 1",
        'word,weight\nab,"2,5"\ncd,1',
        "rank,word,count,day\n1,ab,2.5,7\n2,cd,1,8",
        '[["ab", 2.5], ["cd", 1]]',
        '[{"word": "ab", "freq": 2.5}, {"word": "cd", "freq": 1}]',
        "const weights = {ab: 2.5, 'cd': 1};",
    ],
)
def test_one_weighted_list_in_many_forms(write, content):
    assert list(read_weighted(write(content)).items()) == [("ab", Decimal("2.5")), ("cd", 1)]


def test_total_is_a_word_where_it_is_no_sum(write):
    assert list(read_weighted(write("crane;1,5\nslate;1.000\ntotal;1.001,5"))) == ["crane", "slate"]
    assert read_weighted(write("crane 1\nslate 2\ntotal 4"))["total"] == 4


def test_codes_of_digits_stay_words(write):
    assert read_weighted(write("0012 3\n1122 1000")) == {"0012": 3, "1122": 1000}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ab 0\ncd 0", "every weight is 0"),
        ("ab -2", "'ab' must be 0 or more, not -2"),
        ("ab NaN", "must be a finite number"),
        ("ab inf", "must be a finite number"),
        ("ab 1e-999999999", "out of range"),
        ("ab 1\n\ncd", "line 3 has no weight for 'cd'"),
        ("ab,1\ncd,", "line 2 has no weight for 'cd'"),
        ("ab,2\n,1\ncd,3\nef,4", "line 2 has no word"),
        ("ab 1\nAB 2", "two different weights, 1 and 2"),
        ("ab l\ncd 2", "line 1 has 'l' where a weight should be"),
        ("ab 1,500", "--decimal point or comma"),
        ("ab,1,5", "columns 2 and 3 both hold numbers"),
        ("ab 1\ncde 1", "mixes word lengths"),
        ("word,weight", "no words"),
        ('{"ab": 1, "ab": 2}', "two different weights"),
        ('{"ab": null, "cd": 1}', "has no weight for 'ab'"),
        ('{"ab": 1', "literal is not valid"),
        ('["ab"]', "there are no weights"),
    ],
)
def test_a_doubtful_weight_is_refused_with_the_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_weighted(write(content))


@pytest.mark.parametrize(
    ("weights", "integers"),
    [
        ([10, 20, 2**40 - 30], (10, 20, 2**40 - 30)),
        ([10.0, 20.0, 300.0], (10, 20, 300)),
        ([0.1, 0.25, 3], (10, 25, 300)),
        ([1e-30, Decimal("2.0e-30"), 3e-29], (1, 2, 30)),
        ([Fraction(1, 4), 1, 1], (25, 100, 100)),
    ],
)
@pytest.mark.filterwarnings("error")
def test_weights_that_fit_are_scaled_exactly(weights, integers):
    with localcontext(prec=1):
        assert load_game(WORDS, weights=dict(zip(WORDS, weights, strict=True))).weights == integers


def test_rounding_warns_and_keeps_every_answer():
    with pytest.warns(UserWarning, match=r"10\*\*12, and 3 of 3 are then rounded, 1 of them up"):
        game = load_game(WORDS, weights={"ab": 1 / 3, "cd": 2 / 3, "ef": 1e-20})
    assert game.weights == (333_333_333_333, 666_666_666_667, 1)


@pytest.mark.parametrize("weight", [float("nan"), float("inf"), -0.5, True, None])
def test_bad_weights_from_python_name_the_word(weight):
    with pytest.raises(InputError, match="the weight of 'cd' must be"):
        load_game(WORDS, weights={"ab": 1, "cd": weight, "ef": 1})


@given(st.lists(st.floats(1e-300, 1e300), min_size=2, max_size=2))
def test_scaling_is_as_fine_as_the_limit_allows(floats):
    weights = dict(zip(WORDS, [0.5, *floats], strict=True))

    def at(power):
        return [max(round(Fraction(repr(w)) * Fraction(10) ** power), 1) for w in weights.values()]

    scaled = scale_weights(WORDS, weights)
    assert list(scaled.weights.values()) == at(scaled.power)
    assert sum(at(scaled.power)) <= 2**40
    assert not scaled.rounded or sum(at(scaled.power + 1)) > 2**40


class TestVerifyingAgainstAList:
    tree = naive_tree(load_game(WORDS, weights={"ab": 0.5, "cd": 1, "ef": 2}))

    @pytest.mark.parametrize("content", ["ab cd ef", "ab 0.5\ncd 1\nef 2"])
    def test_the_same_game_passes(self, write, content):
        assert verify(self.tree, answers=write(content), guesses=write(content)).total == 5 + 20 + 60

    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            ("ab cd ef gh", "the secret gh fails"),
            ("ab 0.5\ncd 1", "gives answers as 3, but it is 2"),
            ("ab 0.5\ncd 3\nef 2", "cd weighs 10 in the tree, but 30 in the list"),
        ],
    )
    def test_another_game_fails(self, write, content, cause):
        with pytest.raises(VerificationError, match=cause):
            verify(self.tree, answers=write(content))
