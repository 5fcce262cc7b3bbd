"""Compiling the kernel, and what is said where that cannot be done."""

import os
import subprocess
import sys

import pytest

from guesstree.compiler.runtime.kernel_cache import kernel_code

WITHOUT_NUMBA = "sys.modules['numba'] = sys.modules['llvmlite'] = None"
# From Linux 6.3 on, PR_SET_MDWE really bars executable memory. Elsewhere LLVM is only made to say so.
BARRED = """
import ctypes, llvmlite.binding
def refuse(): raise OSError(13, "cannot allocate executable memory")
if sys.platform != "linux" or ctypes.CDLL(None).prctl(65, 1, 0, 0, 0):
    llvmlite.binding.check_jit_execution = refuse
"""


def command(setup, folder, *arguments):
    script = f"import sys\n{setup}\nfrom guesstree.cli import main; sys.exit(main())"
    environment = {**os.environ, "GUESSTREE_CACHE": str(folder / "cache")}
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        capture_output=True,
        text=True,
        cwd=folder,
        env=environment,
    )


def test_the_functions_keep_their_names_for_profilers():
    assert b"guesstree.compiler.kernels.total.search." in kernel_code(8, print)


def test_the_kernel_and_the_compiler_are_imported_without_numba(tmp_path):
    setup = f"{WITHOUT_NUMBA}; import guesstree.compiler.kernels.total.entry"
    assert command(setup, tmp_path, "next", "wordle", "salet:22100").stdout == "sadly\n"


@pytest.mark.parametrize("arguments", [("compile", "mastermind-3x4"), ("next", "wordle", "crane:00000")])
@pytest.mark.parametrize("setup", [WITHOUT_NUMBA, f"sys.modules['numpy'] = {WITHOUT_NUMBA}"])
def test_a_search_without_numba_says_why_in_one_line(tmp_path, setup, arguments):
    done = command(setup, tmp_path, *arguments)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and "searching needs Numba" in line


@pytest.mark.parametrize(
    ("setup", "action"),
    [
        ("import numba.core.codegen as module; del module.AOTCodeLibrary", "compile"),
        ("import llvmlite.binding as module; del module.get_process_triple", "load"),
    ],
)
def test_a_change_in_the_internals_fails_in_one_line_that_blames_no_cache(tmp_path, setup, action):
    done = command(setup, tmp_path, "compile", "mastermind-3x4")
    line = done.stderr.splitlines()[-1]
    assert done.returncode == 2 and line.startswith(f"guesstree: cannot {action} the kernel with numba 0.")
    assert "AttributeError" in line and "damaged" not in done.stderr and "Traceback" not in done.stderr


def test_numba_switched_off_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    done = command("pass", tmp_path, "compile", "mastermind-3x4")
    assert done.returncode == 2 and done.stderr.endswith("unset NUMBA_DISABLE_JIT\n")


@pytest.mark.parametrize(
    "arguments", ["compile mastermind-3x4", "certify tree", "verify tree --certificate certificate"]
)
def test_where_executable_memory_is_barred_one_line_says_so(run, tmp_path, arguments):
    assert run("compile", "mastermind-2x2", "-o", "tree").status == 0
    assert run("certify", "tree", "-o", "certificate").status == 0
    done = command(BARRED, tmp_path, *arguments.split())
    assert done.returncode == 2 and "allow executable memory" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr and "Compiling" not in done.stderr
