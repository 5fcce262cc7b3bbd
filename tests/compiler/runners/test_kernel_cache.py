"""The kernel's cache."""

import os
import shutil
import subprocess
import sys

from guesstree.compiler import compile_tree
from guesstree.compiler.runners import kernel_cache

WORDS = ["drill", "frill", "grill", "krill", "prill"]


def notes_and_total_of_another_process():
    script = (
        "from guesstree.compiler import compile_game; from guesstree.player import load_game;"
        f"print(compile_game(load_game({WORDS}), on_note=print).tree.result.total)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def test_a_second_process_runs_the_recursive_kernel_from_the_cache():
    compile_tree(WORDS)
    assert notes_and_total_of_another_process() == ["15"]


def test_a_damaged_cache_is_replaced(tmp_path, monkeypatch):
    compile_tree(WORDS)
    folder = kernel_cache.cache_folder()
    for file in shutil.copytree(folder, tmp_path / folder.name).rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    monkeypatch.setenv("GUESSTREE_CACHE", str(tmp_path))
    note, total = notes_and_total_of_another_process()
    assert note.startswith("Compiling the kernel") and total == "15"
    assert notes_and_total_of_another_process() == ["15"]


def test_the_cache_lies_outside_the_install_and_may_be_missing(tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "GUESSTREE_CACHE", str(tmp_path / "cache"))
    assert kernel_cache.cache_folder().parent == tmp_path / "cache"
    (tmp_path / "file").touch()
    monkeypatch.setitem(os.environ, "GUESSTREE_CACHE", str(tmp_path / "file"))
    assert kernel_cache.cache_folder() is None
