"""A table of questions: a row for each kind of secret, and in each cell the replies that the row can give.

Most cells hold one reply. A row whose cell holds several goes down each of those branches, with its weight
split evenly among them. No question is asked twice. A game is over when the rows left have one name, or
have equal cells under every question that has not been asked.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from guesstree.player.errors import InputError
from guesstree.player.rules.checks import MAX_WEIGHT_SUM, is_count
from guesstree.player.rules.listed import Listed
from guesstree.player.rules.rule import Move

if TYPE_CHECKING:
    from fractions import Fraction

DONT_KNOW = "don't know"
"""A reply to any question. It rules out no row, and the question is not asked again."""
MAX_COST_SUM = 10**7  # in the largest unit that divides every cost, so that totals fit in 64 bits

Cell = tuple[str, ...]


class Row(NamedTuple):
    name: str
    cells: tuple[Cell, ...]
    share: int
    """The rows of one name divide its weight in proportion to their shares."""


def as_fraction(number: float) -> "Fraction":
    """A number as the fraction that it is written as. The import is late, so that playing starts sooner."""
    from fractions import Fraction

    return Fraction(number if isinstance(number, int) else str(number))


class Questions(Listed):
    """A table for a `Game`, whose cells are taken exactly as they are. `load_game` reads one from a file.

    `rows[i][j]` is the reply of `secrets[i]` to `questions[j]`, or a list of the replies that it can give.
    `costs` has a number for each question, in place of 1.

    A secret may have several rows, one for each kind of it. `shares` has a positive integer for each row, and
    the rows of a secret divide its weight in those proportions. A game may use only part of its table.
    """

    form = "one of the question's replies"

    def __init__(
        self,
        secrets: Iterable[str],
        questions: Iterable[str],
        rows: Iterable[Iterable[str | Collection[str]]],
        *,
        costs: Iterable[float] | None = None,
        shares: Iterable[int] | None = None,
    ) -> None:
        super().__init__()
        names, asked, given = tuple(secrets), tuple(questions), list(rows)
        parts = (1,) * len(names) if shares is None else tuple(shares)
        _check_shape(names, asked, len(given), parts)
        self.columns = {question: column for column, question in enumerate(asked)}
        self.kinds: dict[str, list[Row]] = {}
        known: dict[object, Cell] = {}
        for name, row, share in zip(names, given, parts, strict=True):
            self.kinds.setdefault(name, []).append(Row(name, _cells(name, row, len(asked), known), share))
        for kinds in self.kinds.values():
            common = math.gcd(*(row.share for row in kinds))
            kinds[:] = [row._replace(share=row.share // common) for row in kinds]
        self.costs = None if costs is None else _checked_costs(asked, tuple(costs))
        self.is_plain = (
            self.costs is None
            and len(self.kinds) == len(names)
            and all(len(cell) == 1 for cell in known.values())
        )
        """Whether every secret has one reply to each question, and every question costs 1."""
        if self.costs and sum(self.whole_costs()[0]) > MAX_COST_SUM:
            raise InputError("the costs are too precise for their size; round them, or lower the largest")

    def column(self, question: str) -> int:
        if question not in self.columns:
            raise InputError(f"{question[:60]!r} is not one of this game's questions")
        return self.columns[question]

    def cost(self, question: str) -> float:
        return self.costs[self.column(question)] if self.costs else 1

    def whole_costs(self) -> "tuple[list[int], Fraction]":
        """Each column's cost as a whole number of units, and that unit."""
        costs = list(map(as_fraction, self.costs or (1,) * len(self.columns)))
        unit = as_fraction(math.gcd(*(cost.numerator for cost in costs)) or 1)
        unit /= math.lcm(*(cost.denominator for cost in costs))
        return [int(cost / unit) for cost in costs], unit

    def is_unknown(self, question: str, reply: str) -> bool:
        """Whether a reply says that the player does not know, and is not a cell with those very words."""
        return reply == DONT_KNOW and reply not in self._replies[self.column(question)]

    def _told(self, history: Iterable[Move]) -> list[tuple[int, str]]:
        return [
            (self.column(question), reply)
            for question, reply in history
            if reply != DONT_KNOW or not self.is_unknown(question, reply)
        ]

    def rows(self, secrets: Iterable[str], history: Iterable[Move] = ()) -> list[Row]:
        """The rows of these secrets that fit the replies so far."""
        told = self._told(history)
        try:
            every = [row for name in secrets for row in self.kinds[name]]
        except KeyError as error:
            raise InputError(f"{error.args[0][:60]!r} names no row of this game's table") from None
        return [row for row in every if all(reply in row.cells[at] for at, reply in told)] if told else every

    def weighed(self, weights: Mapping[str, int], history: Sequence[Move]) -> "list[tuple[Row, Fraction]]":
        """The rows that fit, of the secrets with these weights, each with the weight that it has left."""
        asked = {at for at, _ in self._told(history)}
        return [
            (row, as_fraction(weights[row.name] * row.share) / (whole * split))
            for row in self.rows(weights, history)
            for whole in [sum(kind.share for kind in self.kinds[row.name])]
            for split in [math.prod(len(row.cells[at]) for at in asked)]
        ]

    def likeliest(self, weights: Mapping[str, int], history: Sequence[Move]) -> "dict[str, Fraction]":
        """The secrets that fit, each with the weight that it has left. The heaviest comes first."""
        left: dict[str, Fraction] = {}
        for row, weight in self.weighed(weights, history):
            left[row.name] = left.get(row.name, 0) + weight
        return dict(sorted(left.items(), key=lambda item: (-item[1], item[0])))

    def reply(self, guess: str, secret: str) -> str:
        """Of several replies that the secret can give, this is the first."""
        return self.rows([secret])[0].cells[self.column(guess)][0]

    def replies(self, guess: str, answers: Sequence[str]) -> Iterable[str]:
        return self.parts(guess, answers, ())

    def parts(self, question: str, secrets: Iterable[str], history: Iterable[Move]) -> dict[str, list[str]]:
        """The secrets that can give each reply next. A secret may be in several parts."""
        at, parts = self.column(question), dict[str, dict[str, None]]()
        for row in self.rows(secrets, history):
            for reply in row.cells[at]:
                parts.setdefault(reply, {})[row.name] = None
        return {reply: sorted(names) for reply, names in parts.items()}

    def telling(
        self, questions: Iterable[str], secrets: Iterable[str], history: Sequence[Move]
    ) -> str | None:
        """The first of some questions that is still worth asking, as the rows' cells differ under it."""
        rows, asked = self.rows(secrets, history), {question for question, _ in history}
        if len({row.name for row in rows}) > 1:
            for question in questions:
                at = self.column(question)
                if question not in asked and any(row.cells[at] != rows[0].cells[at] for row in rows):
                    return question
        return None

    def narrowed(self, rows: Sequence[Row], questions: Sequence[str]) -> "Questions":
        """A table of some rows and questions alone."""
        columns = list(map(self.column, questions))
        return Questions(
            (row.name for row in rows),
            questions,
            ([row.cells[at] for at in columns] for row in rows),
            costs=self.costs and [self.costs[at] for at in columns],
            shares=(row.share for row in rows),
        )

    @cached_property
    def _replies(self) -> list[set[str]]:
        columns = zip(*(row.cells for row in self.rows(self.kinds)), strict=True)
        return [set().union(*set(column)) for column in columns]

    def most_replies(self, length: int) -> int:
        return max(map(len, self._replies))

    def __eq__(self, other: object) -> bool:
        ours = self.columns, self.kinds, self.costs
        return isinstance(other, Questions) and ours == (other.columns, other.kinds, other.costs)

    def __hash__(self) -> int:
        return hash((len(self.kinds), len(self.columns)))


def _check_shape(secrets: Sequence[str], questions: Sequence[str], rows: int, shares: Sequence[int]) -> None:
    if not questions:
        raise InputError("there are no questions")
    if twice := [name for name, count in Counter([*set(secrets), *questions]).items() if count > 1]:
        raise InputError(f"{twice[0]!r:.60} comes twice among the table's secrets and questions")
    if rows != len(secrets):
        raise InputError(f"the table has {rows} rows for {len(secrets)} secrets")
    if len(shares) != rows or not all(is_count(share, MAX_WEIGHT_SUM) for share in shares):
        raise InputError("the shares must be an integer from 1 to 2**40 for each row")


def _cells(name: str, row: Iterable[object], width: int, known: dict[object, Cell]) -> tuple[Cell, ...]:
    """A row's cells, each with its replies sorted. Equal cells are one object, which saves much memory."""
    cells = []
    for given in row:
        if not (cell := known.get(id(given))):  # Only an object that `known` keeps alive is filed by its id.
            replies = given if isinstance(given, list | tuple | set | frozenset) else (given,)
            if set(map(type, replies)) != {str} or "" in replies:
                raise InputError(f"the row of {name!r:.60} has a cell that is empty, or is not a string")
            if not (cell := known.get(key := tuple(replies))):
                cell = known[key] = known[id(key)] = tuple(sorted(set(key)))
        cells.append(cell)
    if len(cells) != width:
        raise InputError(f"the row of {name!r:.60} has {len(cells)} replies to {width} questions")
    return tuple(cells)


def _checked_costs(questions: Sequence[str], costs: Sequence[float]) -> tuple[float, ...] | None:
    """None if every question costs 1."""
    if len(costs) != len(questions):
        raise InputError(f"there are {len(costs)} costs for {len(questions)} questions")
    for question, cost in zip(questions, costs, strict=True):
        if type(cost) not in (int, float) or not 0 <= cost < 1e15:
            raise InputError(f"the cost of {question!r:.60} must be a number from 0 up, not {cost!r:.40}")
    return None if set(costs) == {1} else tuple(int(cost) if cost % 1 == 0 else cost for cost in costs)
