"""Rule out the openers for each goal of a tree, and gather the claims that this rests on."""

import hashlib
from functools import partial

import numpy as np

from guesstree.checker.certificate import NO_TREE, NONE, Certificate
from guesstree.checker.check import goals
from guesstree.checker.table import Table, build_table, digest
from guesstree.compiler.runtime.session import Session
from guesstree.compiler.runtime.settings import GATHERING, RULING_OUT
from guesstree.compiler.search.certify.claims import Claims
from guesstree.compiler.search.certify.engine import Explanation, Prover, Question
from guesstree.compiler.search.certify.questions import Questions
from guesstree.player import Tree
from guesstree.player.errors import InternalError

_MOST_SHARES = 32  # Each begins with a scan of the whole game.


class FalseGoalError(Exception):
    """The argument says what a better tree has, as in "a total of 7920"."""


def prove(session: Session, tree: Tree, opening: tuple[str, ...]) -> Certificate:
    """The certificate for a verified tree. It takes nothing from the compiler's search."""
    table = build_table(tree.game, opening, session.clock.check)  # The checker's scoring takes seconds.
    game = digest(tree.game, table)
    session.open_checkpoint(partial(_describe, game, table, opening))
    if session.journal and (count := len(session.journal.records)):
        session.settings.on_note(f"Resuming from {session.journal.name}, with {count:,} results.")
    prover = session.start(partial(Prover, table))
    report = partial(session.progress, total=tree.result.total)

    def explain(questions: list[Question]) -> list[Explanation]:
        agenda = Questions(questions, session.journal)
        session.work(agenda, lambda: report(GATHERING, None, units_done=claims.count))
        if agenda.better is not None:
            raise InternalError("the certifier cannot prove again a bound that it had found")
        return [agenda.outcomes[each] for each in questions]

    claims = Claims(explain, prover.renaming_size)
    shares = 1 if opening else min(table.cells.shape[1] // prover.tuning.share_size + 1, _MOST_SHARES)
    for left, bound in goals(tree):
        goal = np.array([NONE, 0, 0, left, len(opening), bound])
        questions = [Question(goal[None], np.zeros(1, np.int64), share, shares) for share in range(shares)]
        openers = Questions(questions, session.journal)
        session.work(openers, partial(report, RULING_OUT, openers))
        if openers.better is not None:
            raise FalseGoalError(_achieved(tree, left, bound, openers.better))
        claims.add_goal(goal, [openers.outcomes[each] for each in questions])
    return Certificate(game, opening, *claims.tables())


def _describe(game: str, table: Table, opening: tuple[str, ...]) -> dict[str, object]:
    """What a checkpoint must match. A certificate's digest of the `game` leaves out the replies."""
    replies = hashlib.sha256(table.cells.data)
    replies.update(table.fits.ravel().data)
    hashes = {"game": {"sha256": game}, "replies": {"sha256": replies.hexdigest()}}
    return {"command": "certify", "first": ",".join(opening) or None, **hashes}


def _achieved(tree: Tree, left: int, bound: int, cost: int) -> str:
    if bound == NO_TREE:
        return f"a worst case of {left} or less"
    return f"a total of {cost}" if tree.result.wins is None else f"{tree.result.wins + bound - cost} wins"
