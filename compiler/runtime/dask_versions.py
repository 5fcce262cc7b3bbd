"""Dask's messages change from release to release, so a cluster works only if all of it has one version."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import distributed

from guesstree.compiler.runtime.clock import BreakdownError

_dask: Any = distributed  # It has few type annotations.
_WORKERS_SECONDS = 2  # a worker that is slower to answer is taken on trust


def check_versions(address: str, timeout: float) -> None:
    """Ask before there is a client, as a client of another version fails obscurely, and hangs as it ends."""
    with ThreadPoolExecutor(1) as apart:  # The caller's thread may have an event loop of its own.
        versions = apart.submit(asyncio.run, _ask(address, timeout)).result()
    ours = _dask.__version__
    for who, report in versions.items():
        if (theirs := report["packages"]["distributed"]) != ours:
            raise BreakdownError(
                f"{who} has Dask {theirs}, but this machine has {ours}; install one version everywhere, "
                f"as in pip install 'dask[distributed]=={ours}'"
            )


async def _ask(address: str, timeout: float) -> dict[str, Any]:
    security = _dask.Security().get_connection_args("client")
    async with _dask.rpc(address, connection_args=security, timeout=timeout) as scheduler:
        versions = {f"the scheduler {address!r}": await asyncio.wait_for(scheduler.versions(), timeout)}
        with suppress(Exception):
            asking = scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
            workers = await asyncio.wait_for(asking, _WORKERS_SECONDS)
            versions |= {f"the worker {name!r}": report for name, report in workers.items()}
    return versions
