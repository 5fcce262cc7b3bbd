"""The anytime search: find a tree, improve it, prove it.

Improving and proving take turns that grow longer. A turn's end interrupts the kernel, which loses little, as
the table of results keeps what was finished.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from guesstree.compiler.kernels.total.state import INFINITE, NO_GUESS
from guesstree.compiler.runtime.agenda import Agenda, Exhaustive
from guesstree.compiler.runtime.clock import Stopped
from guesstree.compiler.runtime.settings import Progress
from guesstree.compiler.search.engine import BEAMS
from guesstree.compiler.search.feasibility import Feasibility
from guesstree.compiler.search.improvement import Improvement
from guesstree.compiler.search.opening_parts import Cover, CoverByBeam, CoverInFull
from guesstree.compiler.search.plan import Plan
from guesstree.compiler.search.proof import Proof, TieBreak
from guesstree.compiler.search.race import Race
from guesstree.compiler.search.raising import LastRaising, Lowering, Raising
from guesstree.compiler.search.tree_search import TreeSearch
from guesstree.compiler.search.unit import ANY_TREE_CUTOFF, Openers, Outcome, Single, Unit

# The numbers below share out the time. They change how soon a tree is found, and never a proven result.
_FIRST_TURN = 0.1  # seconds
_FIRST_SEEKING_TURN = _FIRST_TURN / 4  # when the aim is any tree within a cap
_TURN_GROWTH = 1.5
_SURVEYS_HEAD_START = 3.0  # seconds
_HEAD_SHARE = 0.1  # The proof's head start takes at most this share of a time limit.
_SIDE_SHARE = 0.25  # while seeking a tree: the time for beams, and for improving, as a share of the turn

# The share of a turn that goes to improving the tree, and not to proving it.
_TOKEN_SHARE = 0.02  # improving has stopped paying, and the proof can do without it
_SMALL_SHARE = 0.15  # there is no deadline, so the proof will find the best tree in any case
_FAIR_SHARE = 0.3  # a better tree may yet turn up, but the proof comes first
_EVEN_SHARE = 0.5  # there is a deadline, but the game may be small enough to prove at once
_LARGE_SHARE = 0.9  # there is a deadline, and no proof in sight
_RAISING_SHARE = 1  # on top of a turn, where there is a deadline and the engine suits it
_RACE_SHARE = 0.7  # on top of a turn, where there is a deadline and the proof has hardly begun
_RACE_AFTER_SECONDS = 10
_RACE_WHILE = 0.95  # Race only while more than this share of the openers are left to rule out.
_LEAST_RACE = 16  # With fewer openers there is no race, as the beams at the root soon try them all.
_QUICK_PROOF_SECONDS = 1  # A game that is not proven by then no longer counts as small.
_ONE_OPENER_SECONDS = 10
_PATIENCE = 2  # improving has stopped paying after more than this many turns in a row without a gain
_PATIENCE_WITHOUT_DEADLINE = 1

# With few replies and no proof in sight, the end of the time limit goes to the bound alone.
_LAST_SHARE = 0.25
_LOWERING_SHARE, _ONE_CEILING_SHARE = 0.3, 0.1  # of that

_DEEPEST_TIES = 1024  # guesses; breaking ties takes time in the cube of a tree's depth


class Coordinator:
    """Owns the best tree and the bounds, which are valid whenever `run` ends, also by raising Stopped."""

    def __init__(self, search: TreeSearch) -> None:
        self._search, self._session, self._engine = search, search.session, search.engine
        self._clock, self._ledger = search.session.clock, search.ledger
        self._opener, self._cap, self._barren_turns = search.opener, search.cap, 0
        self._counted: Exhaustive[Unit, Outcome] | None = None
        self._proof: Proof | None = None
        self._improvement: Improvement | None = None
        self._raising: Raising | None = None
        self._pause_at = float("inf")  # a time that no turn of limited length may pass
        self._scanned: Openers | None = None
        self.best: Plan | None = None
        self.worst_lower_bound = 0

    @property
    def lower_bound(self) -> int:
        if self._proof:
            return max(self._proof.lower_bound, self._raising.bound if self._raising else 0)
        if self._scanned:
            return min(self._scanned.bounds.values(), default=0)
        return self._engine.least_cost

    def run(self) -> None:
        """Search to the end. If `best` is then None, no tree fits the cap."""
        try:
            try:
                self._find_and_prove()
            finally:
                self._keep_best(urgent=True)
        except Stopped:
            # A quick tree is not kept in the ledger, as a later run does better to start afresh.
            self.best = self.best or self._ledger.best or self._fall_back()
            raise

    def _find_and_prove(self) -> None:
        # Every worker of a cluster starts with this scan, which tells the kernel the most parts of any guess.
        self._search.openers_within(self._cap)
        self._scanned = self._openers_within(self._cap)
        self.worst_lower_bound = self._scanned.least_worst
        if not (best := self._ledger.best or self._find_tree(self._cap)):
            return
        self._start_from(best, self._cap)
        if self._engine.table.game.objective.minds_worst:
            self._start_from(best, best.worst)
            while self.worst_lower_bound < self._cap and (shallower := self._find_tree(self._cap - 1)):
                self._start_from(best := shallower, shallower.worst)
            self.worst_lower_bound = self._cap
        self._prove(best)
        if best.cost and best.worst <= _DEEPEST_TIES:
            self._counted = TieBreak(best, self._cap)
            self._work(self._counted, "breaking ties", float("inf"))

    def _fall_back(self) -> Plan | None:
        """A quick tree, for a search that was stopped before it had any."""
        promising = next(iter(self._scanned.bounds), self._opener) if self._scanned else self._opener
        return self._search.quick_plan(promising)

    def _openers_within(self, cap: int) -> Openers:
        if self._search.opening:
            return self._search.opening.openers_within(cap)
        openers = self._search.openers_within(cap)
        if self._opener == NO_GUESS:
            return openers
        bound = openers.bound_of(self._opener)
        return openers._replace(bounds={self._opener: bound} if bound < INFINITE else {})

    def _start_from(self, best: Plan, cap: int) -> None:
        self._proof = self._counted = Proof(
            best,
            cap,
            self._openers_within(cap),
            self._ledger,
            self._engine.threads_join and self._session.cluster is None,
            self._search.arrange,
            self._engine.survey_size,
            self._session.threads,
        )
        self._improvement = Improvement(self._engine, best, cap, keep_opener=self._opener != NO_GUESS)
        if self._engine.raises_bound:
            self._raising = Raising(best, cap, self._opener, self._proof.lower_bound)
        self.best, self._cap, self._barren_turns = best, cap, 0
        self._keep_best(urgent=True)

    def _keep_best(self, *, urgent: bool) -> None:
        if self.best:
            with self._session.stopping_at_breakdown():
                self._ledger.keep(self.best, urgent=urgent)

    def _find_tree(self, cap: int) -> Plan | None:
        """Any tree within a cap, or None if there is none. Beams take turns with the exhaustive search."""
        if not (openers := self._openers_within(cap)).bounds:
            return None
        stage = "first tree" if self.best is None else f"seeking worst {cap}"
        (greedy, *beams), exhaustive = self._seekers(cap, openers)
        self._work(greedy, stage, float("inf"))
        if greedy.plan:
            return greedy.plan
        self._counted = exhaustive
        turn = _FIRST_SEEKING_TURN
        while True:
            # Past one second, the beams' time grows only as the root of the turn, as they prove nothing.
            end = self._clock.seconds + min(turn, turn**0.5) * _SIDE_SHARE
            while beams and self._work(beams[0], stage, end - self._clock.seconds):
                if found := beams.pop(0).plan:
                    return found
            if self._work(exhaustive, stage, turn):
                return exhaustive.plan
            if self.best and self._clock.time_limit is not None:
                self._improve(self.best, turn * _SIDE_SHARE)
                if self.best.worst <= cap:
                    return self.best
            turn *= _TURN_GROWTH

    def _seekers(
        self, cap: int, openers: Openers
    ) -> tuple[Sequence[Single | CoverByBeam], Feasibility | CoverInFull]:
        """Agendas that look for a tree: one for each beam, from the greedy one up, and an exhaustive one."""
        if self._search.opening:
            cover = Cover(self._search.opening, cap)
            return [CoverByBeam(cover, effort) for effort in range(len(BEAMS))], CoverInFull(
                cover, self._ledger
            )
        greedy = Unit(self._engine.everyone, cap, opener=next(iter(openers.bounds)), effort=0)
        any_tree = replace(greedy, opener=self._opener, cutoff=ANY_TREE_CUTOFF, any_tree=True)
        beams = [Single(replace(any_tree, effort=effort)) for effort in range(1, len(BEAMS))]
        return [Single(greedy), *beams], Feasibility(self._engine, cap, openers, self._ledger)

    def _prove(self, best: Plan) -> None:
        assert self._proof
        proof = self._counted = self._proof
        turn, race = _FIRST_TURN, Race(self._engine, best, self._cap, self._openers_within(self._cap).bounds)
        if self._engine.few_replies and self._clock.time_limit is not None and not self._search.opening:
            self._pause_at = max(self._clock.time_limit * (1 - _LAST_SHARE), _QUICK_PROOF_SECONDS)
        proof.refresh()  # Minimax may have improved the tree while it sought a shallower one.
        if self._proves_at_once(proof):
            return
        while not self._proves_alone(proof):
            if self._clock.seconds >= self._pause_at:
                self._pause_at = float("inf")
                if not proof.opener_proven or self._races(proof):
                    self._raise_to_the_end(best, proof)
            share = self._share_for_improving(proof)
            proof.refresh()
            if self._work(proof, "proving", turn * (1 - share)):
                return
            if not self._proves_alone(proof):
                self._improve(best, turn * share)
            if (
                self._raising
                and self._clock.time_limit is not None
                and self._clock.seconds > _QUICK_PROOF_SECONDS
            ):
                self._work(self._raising, "raising the bound", turn * _RAISING_SHARE)
            if self._races(proof):
                leader = best.guess
                self._work(race, "racing openers", turn * _RACE_SHARE)
                if best.guess != leader:  # The new tree's branches need the narrow beams first.
                    self._improvement, self._barren_turns = (
                        Improvement(self._engine, best, self._cap, False),
                        0,
                    )
            turn *= _TURN_GROWTH
        proof.refresh()
        self._work(proof, "proving", float("inf"))

    def _proves_at_once(self, proof: Proof) -> bool:
        """Give the proof a long first turn, as many games are proven before beams would pay."""
        has_surveys = bool(self._engine.survey_size)
        seconds = _SURVEYS_HEAD_START if has_surveys else _QUICK_PROOF_SECONDS * self._engine.few_replies
        seconds = min(seconds, (self._clock.time_limit or float("inf")) * _HEAD_SHARE)
        return self._work(proof, "proving", seconds, lambda: has_surveys and proof.opener_proven)

    def _raise_to_the_end(self, best: Plan, proof: Proof) -> None:
        """This returns only if the bound reaches the least cost, which leaves the proof little to do."""
        stage, seconds = "raising the bound", self._clock.seconds_left or 0
        lowering = Lowering(self._engine.open_ceilings(), seconds * _ONE_CEILING_SHARE)
        self._work(lowering, stage, seconds * _LOWERING_SHARE)
        self._raising = LastRaising(best, self._cap, self._opener, proof.lower_bound)
        self._work(self._raising, stage, float("inf"))

    def _proves_alone(self, proof: Proof) -> bool:
        """Whether the proof should get all the time, and improving none.

        Surveys bring the best openers forward, so the proof then finds better trees sooner than beams do.
        That does not hold in a game so hard that even one opener takes long to prove.
        """
        return (
            bool(self._engine.survey_size)
            and proof.opener_proven
            and self._clock.seconds < _ONE_OPENER_SECONDS
        )

    def _races(self, proof: Proof) -> bool:
        """Whether to race the openers.

        That is needless without a deadline, or once the proof is well under way, as it finds the best opener.
        """
        is_hard = (
            self._clock.seconds > _RACE_AFTER_SECONDS and proof.openers_left > _RACE_WHILE * proof.openers
        )
        return is_hard and self._clock.time_limit is not None and proof.openers >= _LEAST_RACE

    def _share_for_improving(self, proof: Proof) -> float:
        """A search with a deadline and no proof in sight should spend its time on the tree."""
        if proof.opener_proven:
            return _TOKEN_SHARE if self._barren_turns > _PATIENCE else _FAIR_SHARE
        if self._clock.time_limit is None:
            return _TOKEN_SHARE if self._barren_turns > _PATIENCE_WITHOUT_DEADLINE else _SMALL_SHARE
        if self._barren_turns > _PATIENCE:
            return _FAIR_SHARE
        return _LARGE_SHARE if self._clock.seconds > _QUICK_PROOF_SECONDS else _EVEN_SHARE

    def _improve(self, best: Plan, seconds: float) -> None:
        assert self._improvement
        before = best.cost
        self._work(self._improvement, "improving", seconds)
        self._barren_turns = 0 if best.cost < before else self._barren_turns + 1

    def _work(
        self,
        agenda: Agenda[Unit, Outcome],
        stage: str,
        seconds: float,
        goes_on: Callable[[], bool] = lambda: False,
    ) -> bool:
        def progress() -> Progress:
            self._keep_best(urgent=False)
            return self._session.progress(
                stage, self._counted, **self._engine.standing(self.best, self.lower_bound)
            )

        if seconds < float("inf"):
            seconds = min(seconds, self._pause_at - self._clock.seconds)
        return self._session.work(agenda, progress, seconds, goes_on)
