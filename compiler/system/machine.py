"""The cores and the memory that this process may use, which in a container are less than the machine has.

psutil knows the machine and the process. Linux keeps a container's limits in control groups, which psutil
does not read. A group is bound by those above it, so all are read here. Dask and joblib each read just one.
"""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_PROCESS = Path("/proc/self")
_GROUPS = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """The cores that this process may run on, or its container's share of them, rounded up."""
    import psutil

    process = psutil.Process()  # On macOS, a process cannot be held to some of the cores.
    cores = [len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1]
    for group in _groups("cpu"):
        # Version 2 has the quota and its period in one file, and version 1 has a file for each.
        match _numbers(group / "cpu.max", group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"):
            case [quota, period]:
                cores.append(math.ceil(quota / period))
    return min(cores)


def usable_memory() -> int:
    """In bytes: the least of the machine's memory, its container's, and the address space that is left."""
    import psutil

    limits = [psutil.virtual_memory().total, address_space_left()]
    for group in _groups("memory"):
        limits += _numbers(group / "memory.max", group / "memory.limit_in_bytes")
    return min(limits)


def address_space_left() -> int:
    """The bytes that may still be reserved under `ulimit -v`, or `sys.maxsize` if there is no such limit."""
    if sys.platform != "linux":  # Windows has no such limit, and macOS does not enforce it.
        return sys.maxsize
    import psutil

    process = psutil.Process()
    limit, _ = process.rlimit(psutil.RLIMIT_AS)
    return sys.maxsize if limit == psutil.RLIM_INFINITY else max(limit - process.memory_info().vms, 0)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group and of those above it. In a container, some are absent."""
    for line in _text(_PROCESS / "cgroup").splitlines():
        controllers, _, name = line.partition(":")[2].partition(":")
        if not controllers or controller in controllers.split(","):
            top = _GROUPS / controller if controllers else _GROUPS
            group = PurePosixPath(name.lstrip("/"))
            yield from (top / folder for folder in (group, *group.parents))


def _numbers(*files: Path) -> list[int]:
    """The positive numbers in some files. That leaves out "max" and -1, which stand for no limit."""
    return [int(word) for file in files for word in _text(file).split() if word.isdecimal() and int(word)]


def _text(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:
        return ""
