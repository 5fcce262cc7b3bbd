"""The end of a time limit goes to the bound, where replies are few and no proof is in sight."""

import random

from stopping import stop_after

from guesstree.compiler.compilation import search
from guesstree.compiler.runtime.settings import Settings
from guesstree.compiler.search import coordinator
from guesstree.player import load_game, verify

WORDS = random.Random(0).sample(load_game("jotto-3").answers, 60)


def test_raising_reports_only_true_bounds_and_hands_over_to_the_proof(monkeypatch):
    game = load_game(WORDS, feedback="jotto", finish="identify")
    for first in None, WORDS[0]:
        expected, reports = search(game, Settings(jobs=1), first).tree, []
        with monkeypatch.context() as patch:
            patch.setattr(coordinator, "_LAST_SHARE", 1)
            patch.setattr(coordinator, "_QUICK_PROOF_SECONDS", 0)
            stop_after(patch, 10**9)
            tree = search(game, Settings(jobs=2, time_limit=600, on_progress=reports.append), first).tree
        verify(tree)
        assert tree == expected
        assert any(report.stage == "raising the bound" for report in reports)
        assert max(report.lower_bound for report in reports) == tree.result.total
