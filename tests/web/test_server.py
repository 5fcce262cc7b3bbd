"""The server's connections, which its loop leaves alone while a worker has them."""

import socket

from serving_fixture import serving


def test_answers_that_outgrow_the_buffers_arrive_whole(tmp_path):
    with serving(tmp_path) as server, socket.socket() as client:
        server._waitress.adj.outbuf_high_watermark = 1_000
        server._waitress.adj.socket_options = [(socket.SOL_SOCKET, socket.SO_SNDBUF, 4_096)]
        client.settimeout(30)
        client.connect((server.address, server.port))
        request = b"GET /api/games/wordle/tree HTTP/1.1\r\nHost: localhost\r\n%b\r\n"
        client.sendall(request % b"" + request % b"Connection: close\r\n")
        with client.makefile("rb") as stream:
            assert stream.read().count(server.api.library.tree_file("wordle")) == 2
