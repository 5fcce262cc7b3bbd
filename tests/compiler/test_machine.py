"""A container's limits, read from made-up control groups."""

import os
import resource
import sys

import pytest

from guesstree.compiler import machine
from guesstree.compiler.settings import Settings

VERSION_1 = "5:memory:/docker/one\n4:cpu,cpuacct:/docker/one\n3:cpuset:/other\n"
VERSION_2 = "0::/pods/one\n"
PHYSICAL = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


@pytest.fixture
def contain(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_PROCESS", tmp_path)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(resource, "getrlimit", lambda _: (resource.RLIM_INFINITY,) * 2)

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


def test_what_is_mapped_comes_off_a_limit_on_address_space(contain, monkeypatch):
    contain("", {"statm": "300 20 10 1 0 5 0\n"})
    assert machine.address_space_left() == sys.maxsize
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1000 * resource.getpagesize(), -1))
    assert machine.usable_memory() == 700 * resource.getpagesize()
