"""No request makes the server run a rule, or open a file that it names."""

import io

import pytest
from api_client import ILLS, client_for, refusal

from guesstree.player import InputError
from guesstree.web import uploads


@pytest.fixture
def client(tmp_path):
    with client_for(tmp_path / "uploads") as client:
        yield client


@pytest.fixture
def rule(tmp_path, monkeypatch):
    """The name of a rule whose file leaves a mark if it is run."""
    mark, source = tmp_path / "ran", tmp_path / "rules.py"
    source.write_text(f"open({str(mark)!r}, 'w').close()\ndef same(guess, secret): return 0\n")
    monkeypatch.chdir(tmp_path)
    yield f"{source}:same"
    assert not mark.exists()


def test_an_upload_that_names_a_rule_is_refused_before_its_list_is_read(client, rule, monkeypatch):
    monkeypatch.setattr(uploads, "load_game", lambda *_, **__: pytest.fail("the list was read"))
    for feedback in (rule, " rules.py:same ", "rules.py", "rules:same", "custom", ["wordle", rule]):
        assert "runs no code" in refusal(client.upload(feedback=feedback))
    assert "unknown field 'feedback'" in refusal(client.upload(feedback=(io.BytesIO(ILLS), "rules.py")))


def test_every_route_refuses_a_rule(client, rule):
    routes = [route for route in client.http.application.url_map.iter_rules() if "/api/" in route.rule]
    assert len(routes) >= 12
    for route in routes:
        path = route.rule.replace("<game_id>", "wordle").replace("<compile_id>", "none")
        (method,) = route.methods - {"HEAD", "OPTIONS"}
        response = client.http.open(path, method=method, query_string={"feedback": rule})
        assert "runs no code" in refusal(response)
        if method == "POST" and path != "/api/compiles":
            assert "runs no code" in refusal(
                client.http.post(path, json={"game": "wordle", "feedback": rule})
            )


def test_no_other_field_is_taken_for_a_file(client, rule, tmp_path, monkeypatch):
    def stop(game, limits):
        raise InputError(" ".join(game.guesses))

    monkeypatch.setattr(uploads, "_check_room", stop)
    (tmp_path / "private.txt").write_text("zills\nzulls\n")
    assert "no game" in refusal(client.http.post("/api/position", json={"game": rule}), 404)
    for field in (*uploads.FIELDS, *uploads.FILES[1:]):
        for name in (rule, "private.txt"):
            assert "zills" not in refusal(client.upload(**{field: name})), field
