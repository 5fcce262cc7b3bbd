"""One moment of one board. A turn never changes: a move makes another, and what is worked out is kept."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

from guesstree.companion.advice import Advice, Branch, sum_up
from guesstree.companion.clues import Clues, read_clues
from guesstree.companion.conflicts import Conflict, find_conflict
from guesstree.companion.shortcuts import Strategy, classes, fewest_guesses, name_in_turn, single_out_all
from guesstree.companion.solver import Solver
from guesstree.companion.words import Words, reply_if_any, require_rule
from guesstree.player import Game, InputError, NoMatchError, NoTreeError, Tree
from guesstree.player.errors import ReplyError, RuleNeededError
from guesstree.player.lists.familiar import fit_to_show
from guesstree.player.rules import typed
from guesstree.player.rules.game import withheld
from guesstree.player.rules.objective import Objective
from guesstree.player.rules.replies import check_possible, read_listed, read_reply
from guesstree.player.rules.rule import Move
from guesstree.player.tree.claim import Claim, among
from guesstree.player.tree.opening import is_identified
from guesstree.player.tree.player import damaged
from guesstree.player.tree.slurs import forced_guesses, is_slur_at, plays_slur


@dataclass(frozen=True)
class Candidate:
    word: str
    chance: float
    """Its share of the candidates' weight."""


class Line(NamedTuple):
    advice: Advice
    branch: Branch | None = None
    """The solver's tree that it comes from, if it does."""


@dataclass(eq=False, repr=False)
class Turn:
    game: Game
    words: Words
    history: tuple[Move, ...]
    candidates: tuple[str, ...]
    unlisted: bool = False
    """No answer fits, so the candidates are from the guess list."""
    branch: Branch | None = None
    """Where the game's own tree is, for as long as it has been followed."""
    excluded: tuple[str, ...] = ()
    """The answers of that branch that are no candidates, or have another weight than it was made for."""
    barred: frozenset[str] = frozenset()
    """The words that the tree was free to play, and that are now withheld or dropped."""
    inherited: Branch | None = None
    """Where the last tree from the solver is, if that has been followed."""
    _fitting: tuple[int, tuple[str, ...]] | None = None
    """A number of rows, and the guesses that fit so many. Later turns sift only those."""
    _found: tuple[Line, float] | None = None
    """The best line that searching here has given, and the time limit that it had."""
    _won_on_tree: bool = False

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out what can be worked out again without a search."""
        return {field.name: getattr(self, field.name) for field in fields(self)} | {"_fitting": None}

    @property
    def on_tree(self) -> bool:
        """Whether every guess so far was the tree's own, and an answer still fits. A win has no node."""
        return self.branch is not None or self._won_on_tree

    @property
    def is_won(self) -> bool:
        """Whether the last reply was a win, even one that the earlier replies rule out."""
        return bool(self.history) and self.game.is_win(self.history[-1][1])

    @property
    def left(self) -> int | None:
        """The guesses left under the cap, if there is one."""
        cap = self.game.max_guesses
        return None if cap is None else max(cap - len(self.history), 0)

    @cached_property
    def over(self) -> bool:
        if self.game.finish.plays_secret:
            return bool(self.candidates) and self.is_won
        if self.branch and not self.game.has_rule:
            return self.branch.guess is None
        return bool(self.candidates) and is_identified(self.game, self.candidates)

    @cached_property
    def weights(self) -> dict[str, int]:
        return (self.words.unlisted_weights if self.unlisted else self.words.weights)(self.candidates)

    def likeliest(self, count: int | None = None) -> tuple[Candidate, ...]:
        """The candidates with their chances, likeliest first. Slurs are left out if others fit."""
        weights, total = self.weights, sum(self.weights.values())
        words = sorted(fit_to_show(self.game, self.candidates), key=lambda word: -weights[word])
        return tuple(Candidate(word, weights[word] / total) for word in words[:count])

    @cached_property
    def position(self) -> Game:
        """What is left of the game, as a game in which slurs are withheld. A spent cap is left out."""
        require_rule(self.game, "the replies that hints and a search need")
        game, weights = self.game, tuple(self.weights.values())
        return replace(
            game,
            avoid=self.words.avoid,
            answers=self.candidates,
            guesses=game.legal(game.guesses, self.history),
            max_guesses=self.left or None,
            objective=game.objective if self.left else game.objective.without_wins,
            weights=weights if game.weights or max(weights) > 1 else None,
        )

    @cached_property
    def also_fit(self) -> int:
        if self.unlisted or len(self.words.secrets) == len(self.game.answers):
            return 0
        words = self._guesses_that_fit(self.history)
        self._fitting = len(self.history), words
        return len(words) - len(self.candidates)

    @cached_property
    def conflict(self) -> Conflict | None:
        return None if self.candidates else find_conflict(self.game, self.words, self.history)

    @property
    def clues(self) -> Clues | None:
        return read_clues(self.game, self.history)

    def read_guess(self, text: str, check_mode: bool = True) -> str:
        game = self.game
        if self.over:
            raise InputError(f"the game is already over, so there is no use for the guess {text!r:.42}")
        if self.is_won:
            raise InputError(f"no guess follows the win in row {len(self.history)}; correct a reply, or undo")
        word = read_listed(game, text)
        if self.branch and not game.has_rule:
            if word != self.branch.guess:
                require_rule(game, f"the replies to {word[:60]!r} here, where it plays {self.branch.guess!r}")
        elif check_mode and (cause := game.why_illegal(word, self.history)):
            raise InputError(f"{word} is not legal in {game.mode} mode: {cause}")
        return word

    def replies(self, guess: str) -> tuple[str, ...]:
        """The replies that the candidates give to a guess."""
        return typed.in_order({self.game.reply(guess, word) for word in self.candidates})

    def play(self, guess: str, reply: str | int, check_mode: bool = True) -> "Turn":
        """The turn after a move as typed. A reply that no word fits is taken, and starts a conflict."""
        game, guess = self.game, self.read_guess(guess, check_mode)
        try:
            reply = read_reply(game, str(reply), guess)
            check_possible(game, guess, reply)
        except RuleNeededError:
            raise
        except InputError as error:
            raise ReplyError(str(error)) from None
        # It takes the rule to find which reply was wrong, so without it no conflict is started.
        if not game.has_rule and reply not in (replies := self.replies(guess)):
            raise NoMatchError(
                f"no answer that is left gives {typed.show(guess)} the reply {typed.show(reply)}, "
                f"only {typed.listing(replies, 'or')}; check the earlier replies"
            )
        return self.after(guess, reply)

    def after(self, guess: str, reply: str) -> "Turn":
        game, history = self.game, (*self.history, (guess, reply))
        likely = game.rule.sieve(self.candidates, (guess, reply))
        candidates = tuple(word for word in likely if game.reply(guess, word) == reply)
        if not candidates and not self.unlisted:
            return Turn(game, self.words, history, self._guesses_that_fit(history), unlisted=True)
        branch = self.branch and self.branch.after(guess, reply)
        follows = self.branch is not None and self.branch.guess == guess
        if self.branch and follows and not game.is_win(reply) and not branch:
            raise damaged(f"node {self.branch.node} has no branch for {reply}")
        solved = self._found[0].branch if self._found else self.inherited
        return replace(
            self,
            history=history,
            candidates=candidates,
            branch=branch,
            excluded=tuple(word for word in self.excluded if game.reply(guess, word) == reply),
            inherited=solved and solved.after(guess, reply),
            _found=None,
            _won_on_tree=follows and game.is_win(reply),
        )

    def afresh(self) -> "Turn":
        """A copy that knows of no search, so that its advice does not depend on what was asked before."""
        return replace(self, inherited=None, _found=None)

    def advice(self, solver: Solver, time_limit: float) -> Advice:
        """The best known here, after a search if that could find better. Only more time repeats it."""
        found = self._found
        if not found or not (found[0].advice.proven or time_limit <= found[1]):
            line = self._settled or self._search(solver, time_limit)
            found = self._found = self._as_played(line), time_limit
        return found[0].advice

    def known_advice(self) -> Advice | None:
        line = self._settled or self._best(self._known_lines())
        return line and self._as_played(line).advice

    def solve(self, solver: Solver, first: str | None, time_limit: float) -> Line:
        """Search afresh. With `first`, the advice is the best way on from that guess, and proven as that."""
        self._check_not_stuck()
        branch = Branch(solver.solve(self.position, first, time_limit))
        if first is None and branch.guess in self.words.slurs and (word := self._likeliest_but_slurs()):
            # To the search, a slur is as good a last resort as any other withheld candidate.
            line = self.solve(solver, word, time_limit)
            unproven = replace(line.advice, proven=False, cap_ruled_out=False)
            return self._as_played(line._replace(advice=unproven))
        result, advice = branch.tree.result, self._rate(branch, proven=False)
        assert advice
        is_last_guess = self.left == 1 and self.game.finish.plays_secret
        if self.goes_by_chance(advice):
            proven = is_last_guess or (result.proven and result.wins is not None and self.search_sees_chance)
        else:
            proven = result.proven and result.wins is None and (bool(first) or branch.proven)
        ruled_out = self.left is not None and result.worst_lower_bound > self.left
        ruled_out |= result.wins_bound is not None and result.wins_bound < sum(self.weights.values())
        return self._as_played(Line(replace(advice, proven=proven, cap_ruled_out=ruled_out), branch))

    def _likeliest_but_slurs(self) -> str | None:
        words = (word for word in self.candidates if word not in self.words.slurs)
        return max(words, key=self.weights.__getitem__, default=None)

    def _as_played(self, line: Line) -> Line:
        """The line with its claim. Later advice leaves a line where it plays a slur, which ends its proof."""
        advice = line.advice
        branch = self.branch if advice.on_tree else line.branch
        claim = Claim(advice.proven, self.goes_by_chance(advice), among=self._among(advice))
        if branch and advice.on_tree and self._is_proven_for_opening(branch, advice):
            claim = replace(claim, proven=True, forced=forced_guesses(branch.tree) - branch.depth)
        if branch and claim.proven and plays_slur(branch.tree, self.words.slurs, branch.node, branch.depth):
            claim = replace(claim, proven=False)
        return line._replace(advice=replace(advice, proven=advice.proven and claim.proven, claim=claim))

    def _is_proven_for_opening(self, branch: Branch, advice: Advice) -> bool:
        """Whether the tree's proof shows that no line with the rest of its fixed opening is better here."""
        objective = self.game.objective
        if advice.proven or self.excluded or not (branch.forced and branch.tree.result.proven):
            return False
        if objective.counts_wins:
            return self.goes_by_chance(advice) and self.search_sees_chance and self.left != 1
        return branch.depth == 0 or not objective.minds_worst

    def _among(self, advice: Advice) -> str | None:
        """Slurs narrow a proof too, unless it is the tree's own, or is for two words that may be played."""
        if advice.proven and name_in_turn(self.game, self.weights, self.words.withheld):
            return None
        is_stored = self.branch and advice.on_tree and (self.branch.proven or self.branch.forced)
        return among(self.game) or ("words" if self.words.slurs and not is_stored else None)

    def goes_by_chance(self, advice: Advice) -> bool:
        """Whether the cap is neither safe nor spent, so that the chance to keep it is all that counts."""
        return bool(self.left) and not advice.within_cap

    @property
    def search_sees_chance(self) -> bool:
        """In play the last guess names a withheld candidate even where the search would tell two apart."""
        may_name = self.game.finish.plays_secret and self.left != 1
        return not may_name or len(self.words.withheld.intersection(self.candidates)) < 2

    def _guesses_that_fit(self, history: tuple[Move, ...]) -> tuple[str, ...]:
        game = self.game
        rows, words = self._fitting or (0, self.words.secrets)
        for guess, reply in history[rows:]:
            likely = game.rule.sieve(words, (guess, reply))
            words = tuple(word for word in likely if reply_if_any(game, guess, word) == reply)
        return words

    def _check_not_stuck(self) -> None:
        """Under the user's rule, strict mode can forbid every guess that tells two candidates apart.

        The position has only the legal guesses, so a search of it would take those two for identified.
        """
        game = self.game
        if not game.finish.plays_secret and game.mode.restricts and not game.rule.by_features:
            for words in classes(self.position):
                if not is_identified(game, words):
                    raise NoTreeError(f"no guess that is still legal tells {typed.listing(words)} apart")

    @cached_property
    def _settled(self) -> Line | None:
        """The line to play, where no search is called for."""
        if self.branch and (advice := self._promised()):
            if not self.game.objective.counts_wins:
                is_open = self.branch.least_total and not advice.proven
                return Line(self._least_worst(advice) if is_open else advice)
            if self.branch.forced or not (self.game.has_rule and self._wastes_last_guess(advice)):
                return Line(self._from_wins_tree(self.branch, advice))
        if self.branch and self.branch.forced and self._is_reweighted:
            # A short search of a whole game seldom beats an opening that is known to keep the cap.
            advice = self._offered(self.branch, proven=False, on_tree=True)
            if advice and advice.within_cap:
                return Line(advice)
        if len(self.candidates) <= 2 and (
            strategy := name_in_turn(self.game, self.weights, self.words.withheld)
        ):
            return Line(self._plainly_best(strategy))
        branch = self.inherited
        if branch and (branch.proven or branch.most_wins) and (advice := self._offered(branch, proven=True)):
            if branch.proven and advice.within_cap:
                return Line(advice, branch)
            if branch.most_wins and self.goes_by_chance(advice) and self.left != 1:
                return Line(replace(advice, proven=self.search_sees_chance, cap_ruled_out=True), branch)
        return None

    @property
    def _is_reweighted(self) -> bool:
        """Whether the excluded words are only unlikely, and so still candidates."""
        return bool(self.excluded) and set(self.excluded).issubset(self.candidates)

    def _wastes_last_guess(self, advice: Advice) -> bool:
        """A tree may do so where every candidate is withheld. In play one of them is named all the same."""
        return self.left == 1 and self.game.finish.plays_secret and advice.guess not in self.candidates

    def _from_wins_tree(self, branch: Branch, advice: Advice) -> Advice:
        """Such a tree proves its chance. Of its total, nothing is known unless the position is plain."""
        if branch.most_wins and self.goes_by_chance(advice) and not self._wastes_last_guess(advice):
            return replace(advice, proven=self.search_sees_chance, cap_ruled_out=True)
        if strategy := name_in_turn(self.game, self.weights, self.words.withheld):
            best = self._plainly_best(strategy)
            if best.cost(Objective.AVERAGE) == advice.cost(Objective.AVERAGE):
                return replace(best, guess=advice.guess, on_tree=True)
        return advice

    def _least_worst(self, advice: Advice) -> Advice:
        """Mend or prove the advice of a minimax tree below its root, as far as that needs no search.

        The branch has the least total for its depth. So it is the best if no strategy is shallower.
        """
        assert advice.guaranteed
        spare = advice.guaranteed - fewest_guesses(self.game, len(self.candidates))
        if not self.game.has_rule:
            return replace(advice, proven=spare == 0)
        if spare > 0 and (strategy := single_out_all(self.position, self.weights)):
            return self._plainly_best(strategy)
        all_were_tried = self.words.withheld.isdisjoint(self.candidates)
        return replace(advice, proven=spare == 0 or (spare == 1 and all_were_tried))

    def _plainly_best(self, strategy: Strategy) -> Advice:
        advice = sum_up(*strategy, self.left, proven=True, on_tree=False)
        return replace(advice, cap_ruled_out=not advice.within_cap)

    def _search(self, solver: Solver, time_limit: float) -> Line:
        solved = self.solve(solver, None, time_limit)
        found = solved.advice
        if found.proven or self.left == 1:
            return solved
        advice, branch = self._best([solved, *self._known_lines()]) or solved
        return Line(replace(advice, cap_ruled_out=advice.cap_ruled_out or found.cap_ruled_out), branch)

    def _known_lines(self) -> list[Line]:
        lines = [self._found[0]] if self._found else []
        if self.inherited and (advice := self._offered(self.inherited, proven=False)):
            lines.append(Line(advice, self.inherited))
        if self.branch and (advice := self._offered(self.branch, proven=False, on_tree=True)):
            lines.append(Line(advice))
        return lines

    def _best(self, lines: list[Line]) -> Line | None:
        return min(lines, key=lambda line: line.advice.cost(self.game.objective), default=None)

    def _promised(self) -> Advice | None:
        """What the game's own tree says, if it is for these candidates and plays no barred word from here."""
        if self.branch is None or self.excluded:
            return None
        return self._offered(self.branch, proven=self.branch.proven, on_tree=True)

    def _offered(self, branch: Branch, *, proven: bool, on_tree: bool = False) -> Advice | None:
        """The advice of a branch that is already there, unless that would be a slur."""
        if is_slur_at(branch.tree, self.words.slurs, branch.node, branch.depth):
            return None
        return self._rate(branch, proven=proven, on_tree=on_tree)

    def _rate(self, branch: Branch, *, proven: bool, on_tree: bool = False) -> Advice | None:
        if branch.guess is None:
            raise damaged(f"node {branch.node} ends a game that is not over")
        depths = branch.depths(self.weights, self.barred if on_tree else ())
        return (
            None
            if depths is None
            else sum_up(branch.guess, depths, self.left, proven=proven, on_tree=on_tree)
        )


def first_turn(game: Game, tree: Tree | None) -> Turn:
    """The start of a game, which may have fewer answers and fewer words to suggest than its tree's."""
    if tree is None:
        return Turn(game, Words(game), (), game.answers)
    if game is tree.game:
        return Turn(game, Words(game), (), game.answers, branch=Branch(tree))
    gone = set(tree.game.answers).difference(game.answers)
    old, new = Words(tree.game).weights(game.answers), Words(game).weights(game.answers)
    excluded = (*gone, *(word for word in game.answers if old[word] != new[word]))
    before, now = withheld(tree.game), withheld(game)
    freed = before.intersection(game.guesses) - now
    # A last resort of the tree's is none if another word is now free, or if its word is no longer an answer.
    barred = (now if freed else now - (before - gone)) | (set(tree.game.guesses) - set(game.guesses))
    # The proof covers neither a word that is now free, nor a last resort that barring a word has opened.
    if freed or (barred and not now.isdisjoint(game.answers)):
        tree = replace(tree, result=replace(tree.result, proven=False))
    return Turn(game, Words(game), (), game.answers, branch=Branch(tree), excluded=excluded, barred=barred)
