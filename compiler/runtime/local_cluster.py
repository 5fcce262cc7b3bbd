"""Start the cluster of `--scheduler local`, which admits only the process that started it.

Whoever can talk to a part of Dask can run code in it, and loopback is open to every user of the machine. So:

- Each port speaks only TLS, and both ends must hold a key that is made for this run. The workers get it
  through a pipe, and it never appears in a command line or the environment.
- Dask's HTTP servers, which have no such check, are never started.
- The workers import from their scratch folder, so it is a private one, and not Dask's shared one.
"""

import logging
import tempfile
from contextlib import ExitStack
from importlib.util import find_spec
from typing import Any

import dask.config
from distributed import Nanny, Scheduler, Security, SpecCluster, Worker

from guesstree.compiler.runtime.clock import BreakdownError

_NO_MONITORS = {  # These feed a dashboard, and take time from the search.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.tick.interval": "500ms",
}


class _WithoutHttp:
    """Dask has no setting for this: it opens an HTTP port even without a dashboard."""

    def start_http_server(self, *_: Any, **__: Any) -> None:
        pass


class _Scheduler(_WithoutHttp, Scheduler):
    pass


class _Worker(_WithoutHttp, Worker):
    pass


def start_local_cluster(held: ExitStack, workers: int) -> Any:
    """Each worker has one thread. Close the cluster before `held`, which keeps its settings and folder."""
    if not find_spec("cryptography"):
        raise BreakdownError(
            "a local cluster needs cryptography, to keep other users out; "
            "install guesstree with its cluster extra, as in pip install '.[cluster]'"
        )
    scratch = held.enter_context(tempfile.TemporaryDirectory(prefix="guesstree-", ignore_cleanup_errors=True))
    held.enter_context(dask.config.set({**_NO_MONITORS, "temporary-directory": scratch}))
    security, quiet = Security.temporary(), logging.CRITICAL + 1  # type: ignore[no-untyped-call]
    private = {"host": "127.0.0.1", "port": 0, "protocol": "tls://", "security": security, "dashboard": False}
    worker = {
        **private,
        "worker_class": _Worker,
        "nthreads": 1,
        "memory_limit": 0,
        # A terminal sends Ctrl-C to the workers too, but it is for the coordinator to end them.
        "preload": ["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"],
        "silence_logs": quiet,
    }
    return SpecCluster(  # type: ignore[no-untyped-call]
        scheduler={"cls": _Scheduler, "options": private},
        workers={number: {"cls": Nanny, "options": worker} for number in range(workers)},
        security=security,
        silence_logs=quiet,
    )
