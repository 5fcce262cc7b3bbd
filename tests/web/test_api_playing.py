"""Games through the API."""

import pytest
from api_client import client_for, refusal

from guesstree.companion import Companion
from guesstree.player import load_tree
from guesstree.player.lists.bundled import tree_files
from guesstree.web import searches
from guesstree.web.cache import Kept

OWN_MOVE = [["crane", "01002"]]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with client_for(tmp_path_factory.mktemp("uploads")) as client:
        yield client


def play(client, game, secret):
    moves = []
    while not (position := client.ask("position", game=game, moves=moves))["over"]:
        guess = position["advice"]["guess"]
        moves.append([guess, client.ask("score", game=game, secret=secret, guess=guess)["reply"]])
    return position


def test_every_bundled_tree_and_jotto_list_is_offered(client):
    listing = client.http.get("/api/games").json
    games = {game["id"]: game for game in listing["games"]}
    assert listing["default"] == "wordle"
    assert {name for name, game in games.items() if game["has_tree"]} == set(tree_files())
    assert all(f"jotto-{n}{kind}" in games for n in range(3, 9) for kind in ("", "-isograms"))
    for name in ("jotto-4", "jotto-3-isograms"):
        game = client.http.get(f"/api/games/{name}").json
        assert (game["finish"], game["has_tree"]) == ("identify", games[name]["has_tree"])


def test_a_tree_downloads_as_its_file(client):
    assert client.http.get("/api/games/wordle/tree").data == tree_files()["wordle"].read_bytes()
    assert client.http.get("/api/games/wordle").json["result"]["total"] == 7920
    assert "no stored tree" in refusal(client.http.get("/api/games/jotto-3/tree"), 404)


@pytest.mark.parametrize(("game", "secret"), [("wordle", "crane"), ("mastermind-4x6", "3632")])
def test_a_game_on_the_tree_is_won(client, game, secret):
    end = play(client, game, secret)
    assert (end["moves"][-1], end["on_tree"], end["advice"]) == ([secret, "win"], True, None)
    assert end["moves"][0][0] == load_tree(game).result.first


def test_jotto_without_a_tree_ends_on_all_the_anagrams(client):
    end = play(client, "jotto-3-isograms", "tea")
    assert {"ate", "eat", "tea"} <= set(end["candidates"])
    assert {"".join(sorted(word)) for word in end["candidates"]} == {"aet"}


def test_what_is_solved_is_not_searched_again(tmp_path, monkeypatch):
    with client_for(tmp_path) as client:
        first = client.ask("position", game="wordle", moves=[[" CRANE", "bybbg"]])
        assert (first["moves"], first["on_tree"], first["clues"]["known"][4]) == (OWN_MOVE, False, "e")
        assert first["advice"]["proven"]
        monkeypatch.setattr(searches.Solver, "search", None)
        assert client.ask("position", game="wordle", moves=[[" CRANE", "bybbg"]]) == first
        assert client.ask("position", game="wordle", moves=OWN_MOVE) == first


def test_advice_is_pythons_whatever_was_asked_before(tmp_path):
    moves = [["qajaq", "00000"], ["mamma", "00000"]]
    with client_for(tmp_path) as client:
        client.ask("position", game="wordle", moves=moves[:1])
        served = client.ask("position", game="wordle", moves=moves)["advice"]
    advice = Companion(load_tree("wordle"), moves).advice()
    assert served == vars(advice) | {"claim": str(advice.claim)} and not advice.proven


def test_hints_count_what_a_guess_leaves(client):
    game = load_tree("wordle").game
    candidates = client.ask("position", game="wordle", moves=OWN_MOVE)["candidates"]
    hints = client.ask("hints", game="wordle", moves=OWN_MOVE)
    assert [len(each) for each in hints.values()] == [3, 3]
    best = hints["by_largest"][0]
    replies = [game.reply(best["word"], word) for word in candidates]
    assert best["largest"] == max(map(replies.count, replies))
    assert client.ask("hints", game="wordle", moves=[["salet", "win"]])["by_expected"] == []


def test_a_conflict_names_its_rows(client):
    moves = [["salet", "20000"], ["sound", "00000"]]
    position = client.ask("position", game="wordle", moves=moves)
    assert (position["remaining"], position["advice"], position["conflict"]["rows"]) == (0, None, [1, 2])
    for route in ("hints", "review"):
        assert refusal(client.post(route, game="wordle", moves=moves), 422) == position["conflict"]["message"]


def test_a_review_ends_with_the_secret_and_leaves_the_line_alone(client):
    moves = [["salet", "01020"]]
    secret = client.ask("position", game="wordle", moves=moves)["candidates"][0]
    first, last = client.ask("review", game="wordle", moves=moves, secret=secret)["moves"]
    assert (first["before"], first["played"]) == (2315, first["best"])
    assert (last["guess"], last["reply"]) == (secret, "win")
    assert client.ask("position", game="wordle", moves=moves)["moves"] == moves
    assert "does not fit" in refusal(client.post("review", game="wordle", moves=moves, secret="salet"))


def test_a_sampled_word_stays_until_it_is_ruled_out(client):
    moves = [["salet", "00000"]]
    start, later = client.ask("candidates", game="wordle", moves=moves, limit=100)["turns"]
    left = set(client.ask("position", game="wordle", moves=moves)["candidates"])
    assert (start["count"], later["count"]) == (2315, len(left))
    assert len(start["words"]) == len(later["words"]) == 100
    assert set() < left & set(start["words"]) <= set(later["words"]) <= left


def test_a_tree_given_to_serve_is_the_default(tmp_path, ills_file, ills_tree):
    with client_for(tmp_path, str(ills_file)) as client:
        game = client.http.get("/api/games").json["default"]
        assert client.ask("position", game=game)["advice"]["guess"] == ills_tree.result.first
        copy = tmp_path / "copy.json"
        copy.write_bytes(client.http.get(f"/api/games/{game}/tree").data)
        assert load_tree(copy) == ills_tree


def test_the_cache_drops_what_was_used_longest_ago():
    kept = Kept(4, len)
    for key in "abac":
        kept.get(key, lambda: "xx")
    assert [kept.get(key, str) for key in "abc"] == ["xx", "", "xx"]


def test_a_played_guess_stands_though_a_correction_made_it_illegal(client):
    line = {"game": "wordle-hard", "moves": [["salet", "00002"], ["crony", "00000"]]}
    assert client.ask("position", **line, played=2)["moves"] == line["moves"]
    # The line is now kept, which must not let it past the check.
    for unplayed in ({}, {"played": 1}):
        assert "in row 2, crony is not legal" in refusal(client.post("position", **line, **unplayed))
    assert "letter 5 must be t" in refusal(client.post("guess", **line, played=2, guess="humid"))
    assert client.ask("guess", **line, played=2, guess=" MIGHT") == {"guess": "might"}


def test_played_rows_after_the_end_are_left_out(client):
    line = {"game": "wordle", "moves": [["crane", "win"], ["salet", "01010"]]}
    assert client.ask("position", **line, played=2)["moves"] == [["crane", "win"]]
    assert "already over" in refusal(client.post("position", **line))
