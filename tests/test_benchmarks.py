"""The benchmarks must notice a wrong result. A script that prints a fixed line stands in for each peer."""

import importlib
import sys

import pytest

pytestmark = pytest.mark.posix  # Windows does not run a script by its first line.


@pytest.fixture
def peers(repository, monkeypatch):
    monkeypatch.syspath_prepend(repository)
    return importlib.import_module("benchmarks.peers")


@pytest.fixture
def printing(tmp_path):
    def printing(*lines):
        script = tmp_path / "peer"
        script.write_text(f"#!{sys.executable}\nprint(*{lines!r}, sep='\\n')\n")
        script.chmod(0o755)
        return script

    return printing


def test_the_whole_sample_must_be_refuted(peers, printing, tmp_path):
    sample = tmp_path / "sample.txt"
    sample.write_text("fuzzy\nsalet\n")
    selby = printing("First guess fuzzy >= 7925", "First guess salet  = 7920", "Time taken = 2.00s")
    assert peers.time_selby_sample(selby, sample, 7920) == 2
    with pytest.raises(SystemExit, match="did not refute salet"):
        peers.time_selby_sample(selby, sample, 7921)


def test_mmstrats_total_is_checked(peers, printing):
    with pytest.raises(SystemExit, match="5626"):
        peers.time_mmstrat(printing("optimal     5626 4.340"), "p4c6r", 5625)


@pytest.mark.parametrize(("said", "differences"), [(" = 7920", 0), (" = 7919", 1), (">= 7921", 1)])
def test_the_crosscheck_counts_a_lower_or_a_higher_total(peers, printing, said, differences):
    selby = printing(f"First guess salet {said}", "Time taken = 1.00s")
    assert importlib.import_module("benchmarks.crosscheck").compare(selby, "normal", ["salet"]) == differences
