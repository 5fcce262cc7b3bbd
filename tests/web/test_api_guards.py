"""What the server refuses, and how it starts and stops."""

import http.client
import json
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from api_client import client_for, refusal
from serving_fixture import serving

from guesstree.web import searches
from guesstree.web.limits import Limits


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with client_for(tmp_path_factory.mktemp("uploads")) as client:
        yield client


def position(port, moves):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    body = json.dumps({"game": "wordle", "moves": moves})
    connection.request("POST", "/api/position", body, {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        content = json.load(response)
    connection.close()
    return response.status, content


@pytest.mark.parametrize(
    ("listening", "headers", "status"),
    [
        ("127.0.0.1", {"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ("127.0.0.1", {"Host": "[::1]:8000"}, 200),
        ("127.0.0.1", {"Host": "other.invalid"}, 403),
        ("127.0.0.1", {"Host": "localhost.other.invalid"}, 403),
        ("127.0.0.1", {"Host": "192.0.2.1"}, 403),
        ("127.0.0.1", {"Origin": "http://other.invalid"}, 403),
        ("127.0.0.1", {"Origin": "http://localhost:9"}, 403),
        ("127.0.0.1", {"Origin": "null"}, 403),
        ("127.0.0.1", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("0.0.0.0", {"Host": "192.0.2.1:8000"}, 200),
        ("0.0.0.0", {"Host": "other.invalid"}, 403),
        ("games.invalid", {"Host": "games.invalid:8000"}, 200),
    ],
)
def test_only_our_own_host_and_origin_are_served(tmp_path, listening, headers, status):
    with client_for(tmp_path, host=listening) as client:  # In this process: no socket is opened.
        response = client.http.get("/api/games", headers=headers)
    assert response.status_code == status
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy.replace("'wasm-unsafe-eval'", "")


def test_a_game_id_is_never_a_path(client, ills_file, monkeypatch):
    monkeypatch.chdir(ills_file.parent)
    for game in (str(ills_file), ills_file.name, ills_file.stem, "-", "", "upload-*", "mastermind-5x8", "\0"):
        assert "there is no game" in refusal(client.post("position", game=game), 404)
    refusal(client.http.get(f"/api/games/{ills_file.name}/tree"), 404)


def test_only_the_pages_files_are_served(client):
    with client.http.get("/static/dom.js") as response:
        assert (response.status_code, response.mimetype) == (200, "text/javascript")
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/static/app", "/api/compiles/none"):
        refusal(client.http.get(path), 404)


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("position", {"game": None}, 'no "game"'),
        ("position", {"game": ["wordle"]}, "must be a string"),
        ("position", {"moves": "salet:00000"}, "list of pairs"),
        ("position", {"moves": [["salet", 0]]}, "list of pairs"),
        ("position", {"moves": [["salet", "00000"]] * 201}, "more than 200 moves"),
        ("position", {"moves": [["salet", "00000"], ["zzzzz", "00000"]]}, "in row 2, 'zzzzz' is not in"),
        ("position", {"moves": [["salet", "009"]]}, "is not a reply"),
        ("position", {"moves": [["salet", "win"], ["crane", "00000"]]}, "already over"),
        ("position", {"game": "wordle-hard", "moves": [["salet", "20000"], ["crony", "00000"]]}, "not legal"),
        ("score", {"secret": "</script>"}, "'</script>' has length 9"),
        ("score", {}, 'no "secret"'),
        ("review", {}, "no move to review"),
        ("candidates", {"limit": True}, "whole number"),
        ("candidates", {"limit": 2001}, "whole number"),
    ],
)
def test_bad_input_gets_its_reason(client, route, body, reason):
    assert reason in refusal(client.post(route, **{"game": "wordle", **body}))


@pytest.mark.parametrize(
    ("content", "kind", "status"),
    [
        ("{", "application/json", 400),
        ("[]", "application/json", 400),
        ('{"game": "\\ud800"}', "application/json", 400),
        ("[" * 5000, "application/json", 400),
        (" " * 70_000, "application/json", 413),
        ('{"game": "wordle"}', "text/plain", 415),
    ],
    ids=range(6),
)
def test_a_bad_body_is_refused(client, content, kind, status):
    assert refusal(client.http.post("/api/position", data=content, content_type=kind), status)


def test_a_late_request_is_refused_and_gets_no_shorter_search(tmp_path, monkeypatch):
    clock = count(step=2)
    monkeypatch.setattr(searches, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    with client_for(tmp_path, search_seconds=3) as client:
        assert "no guess in 3 seconds" in refusal(client.post("position", game="jotto-3"), 422)


def test_a_position_over_the_table_limit_is_not_searched(tmp_path):
    with client_for(tmp_path, search_cells=1000) as client:
        for route in ("position", "hints"):
            assert "too large" in refusal(client.post(route, game="jotto-3"), 413)


def test_moves_on_the_tree_pass_searches_that_fill_the_server(tmp_path, monkeypatch):
    entered, release, search = threading.Event(), threading.Event(), searches.Solver.search

    def held(*given, **options):
        entered.set()
        assert release.wait(120)
        return search(*given, **options)

    monkeypatch.setattr(searches.Solver, "search", held)
    with serving(tmp_path, limits=Limits(searches=1, searchers=1)) as server, ThreadPoolExecutor() as pool:
        try:
            waiting = pool.submit(position, server.port, [["crane", "01002"]])
            assert entered.wait(120)
            assert position(server.port, [["crane", "02002"]])[0] == 429
            status, content = position(server.port, [["salet", "00000"]])
            assert (status, content["on_tree"], waiting.done()) == (200, True, False)
        finally:
            release.set()
        assert waiting.result()[0] == 200


@pytest.mark.posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_serve_listens_on_loopback_until_it_is_told_to_stop(stop):
    command = [sys.executable, "-m", "guesstree.cli", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            start, _, port = process.stdout.readline().rstrip("/\n").rpartition(":")
            assert start == "http://127.0.0.1"
            assert position(int(port), [])[1]["advice"]["guess"] == "salet"
            process.send_signal(getattr(signal, stop))
            notes = process.communicate(timeout=60)[1]
            assert f"{start}:{port}/?view=games#owner=" in notes and "Traceback" not in notes
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_busy_port_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, err = run("serve", "--port", port)
    assert (status, out, err.count("\n")) == (2, "", 1) and f"port {port} is in use" in err


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (
            socket.gaierror(8, "nodename not known"),
            "it is not a name or an address of this machine",
        ),
        (OSError(10049, "The requested address is not valid"), "The requested address is not valid"),
    ],
    ids=["macOS", "Windows"],
)
def test_a_bad_host_is_told_in_words_whatever_the_systems_numbers(run, monkeypatch, error, cause):
    def refuse(*_):
        raise error

    monkeypatch.setattr(socket.socket, "bind", refuse)
    assert run("serve").err == f"guesstree: cannot listen on '127.0.0.1', port 8000: {cause}\n"


def test_a_missing_extra_is_one_line(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress", None)
    status, out, err = run("serve", "--port", 0)
    assert (status, out, err.count("\n")) == (2, "", 1) and "needs waitress; install the web extra" in err
