"""A game in the terminal: what is shown each turn, and what each command does."""

from collections.abc import Callable, Iterable

from guesstree.cli.options.source import Source
from guesstree.cli.terminal import views
from guesstree.cli.terminal.candidates import name_candidates
from guesstree.cli.terminal.moves import is_guess
from guesstree.cli.terminal.output import guess_noun, note, plural, say, table
from guesstree.cli.terminal.prompt import Lines
from guesstree.companion import Advice, Host
from guesstree.companion.words import require_rule
from guesstree.player import InputError
from guesstree.player.rules import typed
from guesstree.player.rules.game import contains
from guesstree.player.rules.replies import read_word, reply_form, show_word

_OPENING_TIME = 6  # A whole list with no tree gets this many time limits, once.
_FEW_REPLIES = 8
LEAVING = ("quit", "exit")

Command = Callable[[], None]


class Turns:
    """The user gives the replies. With `host` a Host does, and there are suggestions only when asked for.

    The words of `opening` are suggested first, for as long as the user plays them.
    """

    def __init__(
        self,
        source: Source,
        time_limit: float,
        *,
        opening: tuple[str, ...] = (),
        host: bool = False,
        seed: str | None = None,
        adversary: bool = False,
    ) -> None:
        self.companion = source.companion()
        self._source, self._game, self._lines = source, self.companion.game, Lines()
        self.host = Host(self._game, seed=seed, adversary=adversary) if host else None
        self._time_limit, self._opening = time_limit, opening
        self._last_typed = ""  # The last reply, as the user gave it.
        self._refused: str | None = None  # A word that the line before this one failed to play.
        self._suggestion: str | None = None
        self._awaiting: str | None = None  # The guess that has been played, and has no reply yet.
        self._commands = self._bare_commands()
        if host:
            require_rule(self._game, "the replies to your own guesses, which a host must give")

    def _bare_commands(self) -> dict[str, Command]:
        return {
            "show": self._show,
            "hint": self._hint,
            "undo": self._undo,
            "reset": self._reset,
            "fix": self._fix,
            "help": self._help,
            "?": self._help,
        }

    @property
    def _asked(self) -> str | None:
        """The guess that a reply would now be taken for."""
        return None if self.host else self._awaiting or self._suggestion

    def _is_word(self, text: str) -> bool:
        return is_guess(self._game, text)

    def _shown(self, word: str | None) -> str:
        return show_word(self._game, word or "")

    def _start_turn(self) -> None:
        companion = self.companion
        self._awaiting = self._suggestion = None
        if self.host:
            self.host.follow(companion.history)
        views.draw(["", *views.board(companion), ""] if companion.history else [])
        if companion.over:
            known = views.outcome(self._game, len(companion.history), companion.candidates)
            say(known if self.host else views.ending(companion, self._last_typed))
        elif conflict := companion.conflict():
            views.tell(conflict.message)
            accept = "fix to make that change, " if conflict.fix else ""
            views.tell(f"Type {accept}undo to take back the last move, or fix ROW REPLY to change a row.")
        elif self.host:
            views.draw(views.heading(companion))
            if companion.guesses_left == 0:
                note(f"The cap of {self._game.max_guesses} is used up. Play on, or quit to see the secret.")
        else:
            if companion.unlisted:
                note(f"{views.UNLISTED}\nIf a reply was mistyped, type undo or fix ROW REPLY.")
            self._suggest()

    def _suggest(self) -> None:
        companion = self.companion
        advice: Advice | None
        if fixed := self._fixed_guess():
            known = companion.known_advice()
            advice = known if known and known.guess == fixed else None
        else:
            advice = companion.advice(self._time_limit * (1 if companion.history else _OPENING_TIME))
        self._suggestion = advice.guess if advice else fixed
        views.draw(views.heading(companion, self._suggestion, advice, fixed=bool(fixed)))
        if advice and not self.host and (caveat := views.caveat(companion, advice)):
            views.tell(caveat, "  ")
        if advice and (warning := views.cap_warning(companion, advice)):
            views.tell(warning)
        if self._suggestion and not self.host:
            self._offer(self._suggestion)

    def _offer(self, guess: str) -> None:
        """The user's rule has no form of reply to explain, so its replies are shown if they are few."""
        if not self._game.rule.by_features:
            if len(replies := self.companion.replies(guess)) <= _FEW_REPLIES:
                views.draw(views.wrap(f"reply {typed.listing(replies, 'or')}", "  "))
            self._warn_of_commands(replies)

    def _warn_of_commands(self, texts: Iterable[str], kind: str = "reply") -> None:
        for name in sorted({*self._commands, *LEAVING, "drop"}.intersection(map(typed.loosely, texts))):
            views.tell(f"Here {name} is a {kind}. For the command, type /{name}.", "  ")

    def _fixed_guess(self) -> str | None:
        """The opening's next word, unless the user has left the opening or dropped the word."""
        played = tuple(guess for guess, _ in self.companion.history)
        if len(played) >= len(self._opening) or played != self._opening[: len(played)]:
            return None
        word = self._opening[len(played)]
        return word if contains(self.companion.game.guesses, word) else None

    def _drop(self, text: str) -> None:
        """Without a word, it is the one that was about to be played."""
        if self.host:
            raise InputError("drop is for a word that another game rejects; this one takes every listed word")
        word = text or self._asked
        if not word:
            raise InputError("say which word to drop, as in drop WORD")
        self.companion.drop(word)
        views.tell(f"Dropped {self._shown(read_word(self._game, word))}; undo brings it back.")
        self._start_turn()

    def _show(self) -> None:
        candidates = self.companion.candidates
        views.draw(views.board(self.companion))
        say(plural(len(candidates), "candidate", "candidates"))
        views.draw(views.wrap(name_candidates(self._game, candidates), "  "))

    def _hint(self) -> None:
        say(views.hint_table(self.companion.hints(), self._game))
        if self.host:
            self._suggest()

    def _undo(self) -> None:
        if not self._awaiting:
            self.companion.undo()
        self._start_turn()

    def _reset(self) -> None:
        self.companion.reset()
        word = " To guess the word itself, type play reset." if self._is_word("reset") else ""
        views.tell(f"Back to the first {guess_noun(self._game)}; undo brings the game back.{word}")
        self._start_turn()

    def _fix(self) -> None:
        conflict = self.companion.conflict()
        if not (conflict and conflict.fix):
            raise InputError("there is no change to propose; to make your own, type fix ROW REPLY")
        self.companion.correct(conflict.fix.row, conflict.fix.reply)
        self._start_turn()

    def _help(self) -> None:
        replying = [
            ("REPLY", "play the suggestion, with this reply"),
            ("WORD REPLY", "play your own guess, with this reply"),
            ("fix ROW REPLY", "change an earlier reply"),
            ("drop WORD", "leave out a word that the game rejects; alone, the suggestion"),
        ]
        rows = [
            ("Enter", "play the suggestion" + (", once hint has shown it" if self.host else "")),
            ("WORD", "play your own guess"),
            ("play WORD", "the same, also for a word that is a command"),
            *([] if self.host else replying),
            ("show", "the board and the candidates"),
            ("hint", "the best three guesses by two measures"),
            ("undo", "take back the last move, fix, drop or reset"),
            ("reset", "go back to the first guess"),
            ("quit, exit", "leave"),
            *([] if self._game.rule.by_features else [("/COMMAND", "the command, even where it is a reply")]),
        ]
        say(table(rows))
        if not self.host:
            say(f"A reply is {reply_form(self._game)}.")
            if forms := self._game.rule.other_forms:
                say(f"Forms such as {forms} all work.")
