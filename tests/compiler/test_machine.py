"""A container's limits, read from made-up control groups."""

import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.system import machine

VERSION_1 = "5:memory:/docker/one\n4:cpu,cpuacct:/docker/one\n3:cpuset:/other\n"
VERSION_2 = "0::/pods/one\n"
PHYSICAL = psutil.virtual_memory().total


@pytest.fixture
def contain(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_PROCESS", tmp_path)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "address_space_left", lambda: sys.maxsize)

    def contain(groups, files):
        for name, text in {"cgroup": groups, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return contain


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("", {}, 64),
        (VERSION_2, {"pods/one/cpu.max": "max 100000\n"}, 64),
        (VERSION_2, {"pods/one/cpu.max": "250000 100000\n"}, 3),
        (VERSION_2, {"pods/one/cpu.max": "800000 100000\n", "pods/cpu.max": "200000 100000\n"}, 2),
        (VERSION_2, {"pods/one/cpu.max": "9900000 100000\n", "pods/two/cpu.max": "1 1\n"}, 64),
        ("0::/\n", {"cpu.max": "10000 100000\n"}, 1),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_the_threads_keep_to_a_containers_share(contain, groups, files, cores):
    contain(groups, files)
    assert (Settings().threads, Settings(jobs=7).threads) == (cores, 7)


@pytest.mark.parametrize(
    ("groups", "files", "memory"),
    [
        (VERSION_2, {"pods/one/memory.max": "max\n"}, PHYSICAL),
        (VERSION_2, {"pods/one/memory.max": "max\n", "pods/memory.max": "5000000\n"}, 5_000_000),
        (VERSION_1, {"memory/docker/one/memory.limit_in_bytes": "6000000\n"}, 6_000_000),
        (VERSION_1, {"memory/memory.limit_in_bytes": "9223372036854771712\n"}, PHYSICAL),
    ],
)
def test_the_memory_is_a_containers_if_that_is_less(contain, groups, files, memory):
    contain(groups, files)
    assert machine.usable_memory() == memory


def test_a_system_without_affinity_or_limits_gives_the_whole_machine(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_PROCESS", tmp_path)
    monkeypatch.delattr(psutil.Process, "cpu_affinity", raising=False)
    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="darwin", maxsize=sys.maxsize))
    monkeypatch.setattr(psutil, "cpu_count", lambda: 12)
    assert (machine.usable_cores(), machine.usable_memory()) == (12, PHYSICAL)


@pytest.mark.linux
def test_taskset_and_ulimit_count_and_what_is_mapped_comes_off():
    script = """
import os, psutil, resource
from guesstree.compiler.system import machine
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
limit = psutil.Process().memory_info().vms + (200 << 20)
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
print(machine.usable_cores(), machine.usable_memory() >> 20)
"""
    cores, megabytes = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert cores == 1
    assert 190 <= megabytes <= 200
