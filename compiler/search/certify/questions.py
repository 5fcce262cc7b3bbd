"""An agenda of the certifier's questions, whose answers a checkpoint keeps."""

import base64
import hashlib
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np

from guesstree.compiler.kernels.certify.state import Use
from guesstree.compiler.runtime.agenda import Batch, Exhaustive
from guesstree.compiler.search.certify.engine import Explanation, Question

if TYPE_CHECKING:
    from guesstree.compiler.runtime.journal import Journal


class Questions(Batch[Question, Explanation], Exhaustive[Question, Explanation]):
    """It ends early if a claim is false, and `better` is then the cost of a tree that beats it.

    The same answers lead to the same questions, so a search that resumes meets those that were recorded.
    """

    def __init__(self, questions: list[Question], journal: "Journal | None") -> None:
        records = journal.records if journal else {}
        known = {
            each: _read(records.pop(_name(each))) for each in questions if records and _name(each) in records
        }
        super().__init__(each for each in questions if each not in known)
        self.units, self.outcomes, self._journal = len(questions), known, journal
        self.better: int | None = None

    @property
    def finished(self) -> bool:
        return self.better is not None or not self.units_left

    def settle(self, unit: Question, outcome: Explanation) -> None:
        super().settle(unit, outcome)
        if outcome.better is not None:
            self.better = outcome.better
        elif self._journal and not outcome.interrupted:
            self._journal.put(_name(unit), _record(outcome))


def _name(question: Question) -> str:
    numbers = np.r_[question.share, question.shares, question.indexes, question.claims.ravel()]
    return hashlib.sha256(numbers.astype("<i8").tobytes()).hexdigest()


def _record(found: Explanation) -> dict[str, Any]:
    columns = np.array([found.uses[name] for name in Use.fields], "<i8")
    return {
        "uses": base64.b64encode(zlib.compress(columns.tobytes(), 1)).decode(),
        "knots": list(found.knots.items()),
        "renamings": [found.renamings.shape, found.renamings.ravel().tolist()],
    }


def _read(record: dict[str, Any]) -> Explanation:
    columns = np.frombuffer(zlib.decompress(base64.b64decode(record["uses"])), "<i8").reshape(
        len(Use.fields), -1
    )
    uses = Use.array(columns.shape[1])
    for name, column in zip(Use.fields, columns, strict=True):
        uses[name] = column
    shape, renamings = record["renamings"]
    return Explanation(uses, dict(record["knots"]), np.array(renamings, np.int64).reshape(shape))
