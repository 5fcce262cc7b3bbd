"""A local cluster admits only its owner. Each test talks only to the cluster that it has started."""

import os
import socket
import ssl
import stat
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client, Security

from guesstree.compiler.runtime.cluster import _connect
from guesstree.compiler.runtime.settings import Settings


def listening():
    """The addresses on which this process and those that it has started listen."""
    found, me = set(), psutil.Process()
    for process in me, *me.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found |= {each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
    return found


@pytest.fixture(scope="module")
def cluster():
    before = listening()
    with ExitStack() as held:
        client = _connect(held, "local", Settings(jobs=1))
        yield SimpleNamespace(client=client, ports=listening() - before)
    assert listening() <= before


def answer_to(message, port, context=None):
    """What a port sends to a caller before it hangs up. A server that admits a caller greets it at once."""
    with (
        suppress(ssl.SSLError, ConnectionError),
        socket.create_connection(port, timeout=20) as plain,
        context.wrap_socket(plain) if context else plain as connection,
    ):
        connection.sendall(message)
        return connection.recv(100)
    return b""


def trusting(context):
    """This caller does not mind whom it talks to, so the refusal has to come from the cluster."""
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def test_it_listens_only_on_loopback_for_its_scheduler_nanny_and_worker(cluster):
    assert [port.ip for port in cluster.ports] == ["127.0.0.1"] * 3


def test_every_port_greets_the_owner(cluster):
    context = cluster.client.security.get_connection_args("client")["ssl_context"]
    assert all(answer_to(b"", port, context) for port in cluster.ports)


@pytest.mark.parametrize("caller", ["plain", "no key", "the key of another run"])
def test_no_port_answers_anyone_else(cluster, caller):
    context = {
        "plain": None,
        "no key": trusting(ssl.create_default_context()),
        "the key of another run": trusting(Security.temporary().get_connection_args("client")["ssl_context"]),
    }[caller]
    for port in cluster.ports:
        answer = answer_to(b"" if context else b"GET /health HTTP/1.0\r\n\r\n", port, context)
        assert answer == b"" or (caller == "plain" and answer[0] == 21)  # 21 begins a TLS alert.


def test_a_dask_client_is_refused_without_the_key(cluster):
    address, own, other = cluster.client.scheduler.address, cluster.client.security, Security.temporary()
    other.tls_ca_file = own.tls_ca_file  # The certificate is no secret, as the ports show it to all.
    with Client(address, security=own, set_as_default=False) as owner:
        assert owner.submit(abs, -1).result() == 1
    with pytest.raises(OSError):
        Client(address, security=other, timeout=0.5, set_as_default=False)


def test_the_key_is_in_no_command_line_or_environment(cluster):
    line_of_key = cluster.client.security.tls_worker_key.splitlines()[3]
    (pid,) = cluster.client.run(os.getpid).values()
    (environment,) = cluster.client.run(lambda: dict(os.environ)).values()
    assert line_of_key not in f"{psutil.Process(pid).cmdline()} {environment}"


@pytest.mark.posix
def test_only_the_owner_can_reach_the_folder_that_a_worker_imports_from(cluster):
    (folder,) = cluster.client.run(lambda dask_worker: dask_worker.local_directory).values()
    assert stat.S_IMODE(Path(folder).parents[1].stat().st_mode) == 0o700


def test_without_cryptography_there_is_no_local_cluster(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    status, _, error = run("compile", "mastermind-2x3", "--scheduler", "local")
    assert (status, error.count("\n")) == (2, 1) and "needs cryptography" in error
