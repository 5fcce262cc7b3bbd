"""The real server, under waitress on a free loopback port. Import `live_server` to use it."""

import threading
from contextlib import contextmanager

import pytest

from guesstree.web.server import Server


@contextmanager
def serving(uploads, source="wordle", **options):
    """A running `Server`. Its `url` has no slash at the end."""
    server = Server(source, uploads=uploads, **options)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """The server's address, as in http://127.0.0.1:49152."""
    with serving(tmp_path_factory.mktemp("uploads")) as server:
        yield server.url
