"""The checker's cache. Most tests give it a small function, as the checker itself is slow to compile."""

import random
import subprocess
import sys

import pytest

from guesstree.checker import cache, check_certificate
from guesstree.compiler import certify, compile_tree
from guesstree.player import save_tree


def double(number):
    return 2 * number


def is_compiled_afresh(number=21):
    """Call `double` as a new process would."""
    function = cache.cached(double)
    assert function(number) == 2 * number
    return not function.stats.cache_hits


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSTREE_CACHE", str(tmp_path))
    assert is_compiled_afresh()
    (file,) = (tmp_path / "kernels").iterdir()
    return file


def test_damaged_code_is_never_run_and_is_replaced(file):
    sound, draw = file.read_bytes(), random.Random(0)
    copies = [b"", sound[:10], sound[:-1], sound + b"\0", bytes(len(sound))]
    for place in draw.sample(range(len(sound)), 5):
        copies.append(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
    for damaged in copies:
        file.write_bytes(damaged)
        assert is_compiled_afresh() and not is_compiled_afresh()


def test_other_arguments_source_or_tools_have_their_own_code(file, monkeypatch):
    assert is_compiled_afresh(0.25) and not is_compiled_afresh()
    for name in "_SOURCE", "_TOOLS":
        monkeypatch.setattr(cache, name, "another")
        assert is_compiled_afresh()


def test_a_cache_that_cannot_be_written_only_costs_time(file, monkeypatch):
    monkeypatch.setenv("GUESSTREE_CACHE", str(file))
    assert is_compiled_afresh() and is_compiled_afresh()
    monkeypatch.setenv("GUESSTREE_CACHE", str(file.parents[1]))
    file.unlink()
    file.mkdir()
    assert is_compiled_afresh() and is_compiled_afresh()


def test_a_second_process_checks_without_compiling_and_without_numbas_cache(tmp_path, monkeypatch):
    tree = compile_tree(["drill", "frill", "grill", "krill", "prill"], guesses=["fudgy"])
    save_tree(tree, tmp_path / "tree")
    certify(tree, tmp_path / "certificate")
    check_certificate(tree, tmp_path / "certificate")
    script = """
from guesstree.checker import check_certificate, compiled
from guesstree.player import load_tree
print(check_certificate(load_tree("tree"), "certificate").counts.total, len(compiled.faults.stats.cache_hits))
"""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "numba"))
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("11 1\n", "") and not (tmp_path / "numba").exists()
