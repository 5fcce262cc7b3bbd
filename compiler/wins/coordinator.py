"""Find a greedy tree, and then take turns at improving it with beams and at proving it.

Each turn is twice as long as the last. Work that a turn cuts short starts again in the next, where the table
of results spares it most of the way. Beams get less of the time for as long as they find nothing better.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf

from guesstree.compiler.search.clock import BreakdownError, Clock, Stopped
from guesstree.compiler.search.pace import Pace
from guesstree.compiler.settings import Progress, Settings
from guesstree.compiler.wins.branch import Branch
from guesstree.compiler.wins.crew import Crew, Job
from guesstree.compiler.wins.engine import Engine, Position, Worker
from guesstree.compiler.wins.kernel.state import NO_GUESS, NO_TREE
from guesstree.compiler.wins.plan import GREEDY, HASTY, Place, grow, is_over, parts_of
from guesstree.compiler.wins.symmetry import kinds_of_opener
from guesstree.player.errors import InternalError

BEAMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_FIRST_TURN_SECONDS = 0.03
_LEAST_BEAM_SHARE = 1 / 16
_REPORT_SECONDS = 0.2
_FIRST_OPENERS = 4  # these are solved before a survey, which needs a good cutoff
_SURVEY_OPENERS = 1024


class Coordinator:
    def __init__(self, engine: Engine, settings: Settings, opening: Sequence[int]) -> None:
        self._engine, self._settings, table = engine, settings, engine.table
        self._crew, self.clock = Crew(engine, settings.threads), Clock(settings.time_limit)
        self._weight, self._reported, self._pace = int(table.weights.sum()), 0.0, Pace()
        positions = [Position(list(range(table.answer_count)))]
        for guess in opening:
            positions = [
                part
                for position in positions
                for part in ([position] if is_over(table, position) else parts_of(table, position, guess))
            ]
        self._branches = [Branch(position) for position in sorted(positions, key=lambda p: -len(p.members))]
        self._beams_done: set[tuple[Branch, int, int]] = set()
        self._surveyed: set[int] = set()

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self._crew.workers)

    @property
    def loss(self) -> int:
        """That of the best tree so far, or NO_TREE."""
        return min(sum(branch.plan.loss for branch in self._branches), NO_TREE)

    @property
    def floor(self) -> int:
        """No tree loses less. NO_TREE means that there is none."""
        return min(sum(branch.floor for branch in self._branches), NO_TREE)

    @property
    def guesses(self) -> dict[Place, int]:
        return {place: guess for branch in self._branches for place, guess in branch.plan.guesses.items()}

    def run(self) -> None:
        """Search until the proof. A stop still leaves a tree, unless the game can get stuck."""
        try:
            self._search()
        except BreakdownError as error:
            self._settings.on_note(f"Stopping: {error}")
            self.clock.stopped = "failure"
        except Stopped:
            pass
        for branch in self._branches if self.clock.stopped and not self._engine.may_stick else ():
            if branch.plan.loss == NO_TREE:
                with suppress(BreakdownError):
                    self._start(branch, HASTY, self._crew.workers[0])

    def _search(self) -> None:
        table = self._engine.table
        if table.by_features and table.replies > self._engine.tuning.few_replies:
            self._work("scanning", [lambda worker: worker.renumber(Position(range(table.answer_count)))])
        self._work("greedy tree", (partial(self._start, branch, GREEDY) for branch in self._branches))
        root = self._branches[0]
        if self._goes_on() and not root.position.path and self._engine.splits_after(0) > 1:
            self._work("scanning", [partial(self._list_openers, root)])
        turn, share = _FIRST_TURN_SECONDS, 1.0
        while self._goes_on():
            before = self.loss
            self._work("improving", self._improvements(), turn * share)
            share = 1.0 if self.loss < before else max(share / 2, _LEAST_BEAM_SHARE)
            self._work("proving", self._proofs(), turn)
            turn *= 2

    def _goes_on(self) -> bool:
        """A tree that finds everything in time is left for the ordinary search to improve."""
        is_open = (any(map(branch.is_open, range(len(branch.openers)))) for branch in self._branches)
        return self.loss > 0 and self.floor < NO_TREE and any(is_open)

    def _work(self, stage: str, jobs: Iterable[Job], seconds: float = inf) -> None:
        end = self.clock.seconds + seconds

        def keep_going() -> bool:
            self.clock.check()
            if self.clock.seconds - self._reported >= _REPORT_SECONDS:
                self._reported = self.clock.seconds
                with self._crew.lock:
                    progress = self._progress(stage)
                self._settings.on_progress(progress)
            return self.clock.seconds < end and (self.loss > 0 or seconds == inf)

        self.clock.check()
        self._crew.run(jobs, keep_going)

    def _start(self, branch: Branch, manner: int, worker: Worker) -> None:
        plan, position = grow(worker, branch.position, manner, branch.draft), branch.position
        # One answer, or a position past the cap, loses the same whatever is played.
        is_fixed = len(position.members) == 1 or self._engine.splits_after(len(position.path)) < 0
        with self._crew.lock:
            branch.offer(plan, 0 if is_fixed else None)
            branch.raise_bound(0, plan.loss if is_fixed or plan.loss == NO_TREE else 0)

    def _list_openers(self, root: Branch, worker: Worker) -> None:
        """Of openers that are alike, only the first is kept."""
        (openers, bounds, capacity), engine = worker.list_openers(root.position), self._engine
        kinds = kinds_of_opener(engine.table) if engine.tuning.symmetry else range(len(engine.table.words))
        kept = sorted({kinds[openers[i]]: i for i in reversed(range(len(openers)))}.values())
        with self._crew.lock:
            root.divide([openers[i] for i in kept], [bounds[i] for i in kept], capacity)

    def _improvements(self) -> Iterator[Job]:
        for beam in BEAMS:
            for branch in self._branches:
                if self._engine.splits_after(len(branch.position.path)) > 1:
                    for index in range(min(2 * beam, len(branch.openers))):
                        is_hopeful = branch.bounds[index] < branch.plan.loss
                        if is_hopeful and (branch, index, beam) not in self._beams_done:
                            yield partial(self._try, branch, index, beam)

    def _proofs(self) -> Iterator[Job]:
        for branch in self._branches:
            for index in range(len(branch.openers)):
                if index == _FIRST_OPENERS and self._engine.splits_after(0) == 2:
                    starts = range(index, len(branch.openers), _SURVEY_OPENERS)
                    yield from (partial(self._survey, branch, i) for i in starts if i not in self._surveyed)
                if branch.is_open(index):
                    yield partial(self._try, branch, index, 0)

    def _try(self, branch: Branch, index: int, beam: int, worker: Worker) -> None:
        """Look for a better plan with one opener."""
        with self._crew.lock:
            opener, cutoff = branch.openers[index], branch.plan.loss if beam else branch.cutoff(index)
        loss = worker.loss(branch.position, opener, cutoff, beam, branch.capacity)
        with self._crew.lock:
            branch.raise_bound(index, 0 if beam else loss)
            is_better = loss < min(cutoff, branch.cutoff(index))
        if is_better:
            worker.is_growing = True
            try:
                plan = grow(worker, branch.position, beam, {} if opener == NO_GUESS else {(0, 0): opener})
            finally:
                worker.is_growing = False
            if plan.loss != loss and not beam:
                raise InternalError(f"the tree loses {plan.loss}, which contradicts the search")
            with self._crew.lock:
                branch.offer(plan, None if beam else index)
        if beam:
            self._beams_done.add((branch, index, beam))

    def _survey(self, branch: Branch, start: int, worker: Worker) -> None:
        with self._crew.lock:
            indexes = [
                i for i in range(len(branch.openers))[start : start + _SURVEY_OPENERS] if branch.is_open(i)
            ]
            cutoff = branch.cutoff(start)
        bounds = (
            worker.survey(branch.position, [branch.openers[i] for i in indexes], cutoff) if indexes else []
        )
        with self._crew.lock:
            for index, bound in zip(indexes, bounds, strict=True):
                branch.raise_bound(index, bound)
            self._surveyed.add(start)

    def _progress(self, stage: str) -> Progress:
        clock, plans, has_tree = self.clock, [branch.plan for branch in self._branches], self.loss < NO_TREE
        units = (
            sum(len(branch.openers) for branch in self._branches) if stage in ("improving", "proving") else 0
        )
        done = (
            sum(bound >= branch.plan.loss for branch in self._branches for bound in branch.bounds)
            if units
            else 0
        )
        by_openers = self._branches[0].openers != [NO_GUESS]
        if units and by_openers:
            self._pace.observe(clock.seconds, units - done)
        needed = self._pace.estimate(units) if units and by_openers else None
        return Progress(
            stage,
            total=sum(plan.total for plan in plans) if has_tree else None,
            worst=max(plan.worst for plan in plans) if has_tree else None,
            lower_bound=0,
            units_done=done,
            units=units,
            seconds=clock.seconds,
            seconds_left=min((end for end in (clock.seconds_left, needed) if end is not None), default=None),
            openers_settled=done if by_openers else 0,
            openers=units if by_openers else 0,
            seconds_needed=needed,
            time_limit=clock.time_limit,
            wins=self._weight - self.loss if has_tree else None,
            wins_bound=max(self._weight - self.floor, 0),
        )
