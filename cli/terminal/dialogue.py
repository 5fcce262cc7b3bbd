"""The conversation of `play` and `today`: what is shown each turn, and what a typed line means."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from guesstree.cli.options.source import Source
from guesstree.cli.terminal import views
from guesstree.cli.terminal.output import note, plural, say, table
from guesstree.cli.terminal.prompt import Lines
from guesstree.cli.terminal.share import ask_moves, starts_share, take_share
from guesstree.companion import Advice, Host
from guesstree.player import InputError, NoMatchError, SearchStoppedError
from guesstree.player.rules.game import contains
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.replies import read_reply, read_word, reply_form
from guesstree.player.rules.rule import WIN

_OPENING_TIME = 6  # A whole list with no tree gets this many time limits, once.
_MOST_SHOWN = 200
_NEAR = 0.75  # the likeness of two words of four letters that differ by one slip


class Dialogue:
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
        self._commands: dict[str, Callable[[], None]] = {
            "show": self._show,
            "hint": self._hint,
            "undo": self._undo,
            "reset": self._reset,
            "fix": self._fix,
            "help": self._help,
            "?": self._help,
        }

    def run(self) -> None:
        """Talk until the game is over or the user leaves."""
        self._greet()
        self._start_turn()
        while not self.companion.over:
            line = self._lines.ask(self._prompt())
            if line is None or line.lower() in ("quit", "exit"):
                return
            try:
                self._take(line)
            except (InputError, NoMatchError, SearchStoppedError) as error:
                views.tell(f"{error}{self._meant(line)}")

    def _meant(self, line: str) -> str:
        """A hint at the command that a refused line is one slip away from, if there is one."""
        typed = line.lower().partition(" ")[0]
        commands = [name for name in (*self._commands, "drop", "quit", "exit") if name.isalpha()]
        if typed in commands or self._is_word(typed):
            return ""
        near = get_close_matches(typed, commands, n=1, cutoff=_NEAR)
        return f" (did you mean the command {near[0]}?)" if near else ""

    def _greet(self) -> None:
        game = self._game
        if self.host:
            note(f"The secret is one of {len(game.answers)} words of length {game.length}. Type a guess.")
            if self.host.adversary:
                note("It is not chosen yet: each reply is the one that keeps most candidates.")
        else:
            note("Press Enter to play the suggestion, or type your own word. Then give the reply:")
            note(f"{reply_form(game)}.")
        if MODES[game.mode].restricts:
            note(f"Every guess must be legal in {game.mode} mode.")
        note("Commands: show, hint, undo, drop, reset, help, quit.\n")

    def _prompt(self) -> str:
        if self._awaiting:
            return f"Reply to {self._awaiting}: "
        if not self.companion.candidates:
            return "fix or undo: "
        return f"Your guess [{self._suggestion}]: " if self._suggestion else "Your guess: "

    def _take(self, line: str) -> None:
        head, rest = [*re.split(r"\s*[\s:]\s*", line, maxsplit=1), ""][:2]
        refused, self._refused = self._refused, None
        if starts_share(line, self._lines):
            self._take_share(line)
        elif command := self._commands.get(line.lower()):
            command()
        elif head.lower() == "drop" and (self._is_word(rest) or not self._is_word(head)):
            self._drop(rest)
        elif not self.host and (found := re.fullmatch(r"(?i)fix\s+([0-9]{1,6})\s+(.+)", line)):
            self.companion.correct(int(found[1]), found[2])
            self._last_typed = found[2]
            self._start_turn()
        elif head.lower() == "play" and self._is_word(rest):
            self._guess(rest)
        elif self._awaiting and not line:
            raise InputError(f"now play {self._awaiting}, and type its reply: {reply_form(self._game)}")
        elif self._awaiting and not self._names_guess(line, head):
            self._reply(self._awaiting, line)
        elif not line:
            self._guess(self._suggested())
        elif self.host or self._is_word(line):
            self._guess(line)
        elif rest and self._is_word(head):
            self._guess(head)
            self._reply(head, rest)
        elif self._looks_like_reply(line):
            guess = self._suggested()
            self._reply(guess, line)
            if refused:
                views.tell(
                    f"That reply was taken for {guess}, as {refused!r} was refused. undo takes it back."
                )
        else:
            self._guess(rest if head.lower() == "play" and rest else head)  # Refused, with the reason.

    def _is_word(self, text: str) -> bool:
        return contains(self._game.guesses, read_word(self._game, text))

    def _is_reply(self, text: str) -> bool:
        try:
            read_reply(self._game, text)
        except InputError:
            return False
        return True

    def _names_guess(self, line: str, head: str) -> bool:
        """Whether a line at the reply prompt says which word was played, perhaps another than we thought."""
        return self._is_word(head) and not self._is_reply(line)

    def _looks_like_reply(self, line: str) -> bool:
        """A line that is neither a word nor a reply is refused as whichever it is more like."""
        if self._is_reply(line):
            return True
        first = read_word(self._game, line)[:1]
        starts_word = first.isalpha() or any(first in word for word in self._game.answers)
        return not starts_word or line[1:2] in (",", " ") or set(line.lower()) <= set("byg.")

    def _suggested(self) -> str:
        if self._suggestion is None:
            raise InputError("there is no suggestion to accept; type a guess, or help")
        return self._suggestion

    def _guess(self, text: str) -> None:
        self._refused = text[:40]
        self._source.check_words([text])
        guess = self.companion.read_guess(text)
        self._refused = None
        if self.host:
            self._reply(guess, self.host.reply(guess))
        else:
            self._awaiting = guess

    def _reply(self, guess: str, reply: str) -> None:
        self.companion.play(guess, reply)
        self._last_typed = reply
        self._start_turn()

    def _take_share(self, line: str) -> None:
        """A share is a whole game. It replaces this one, once its words are known to fit."""
        share, words = take_share(line, self._lines)
        if self.host:
            raise InputError("that is a shared result of another game; type a guess")
        moves = ask_moves(share, words, self.companion, self._lines)
        if moves is None:
            views.tell("The share is left out, and the game is as it was.")
            return
        self.companion.reset()
        for move in moves:
            self.companion.play(*move)
        self._start_turn()
        views.tell("To have these moves graded, give the same words to guesstree review.")

    def _start_turn(self) -> None:
        companion = self.companion
        self._awaiting = self._suggestion = None
        if self.host:
            self.host.follow(companion.history)
        views.draw(["", *views.board(companion), ""] if companion.history else [])
        if companion.over:
            say(views.ending(companion, WIN if self.host else self._last_typed))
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
        typed = text or self._awaiting or self._suggestion
        if not typed:
            raise InputError("say which word to drop, as in drop WORD")
        self.companion.drop(typed)
        views.tell(f"Dropped {read_word(self._game, typed)}; undo brings it back.")
        self._start_turn()

    def _show(self) -> None:
        candidates = self.companion.candidates
        more = f" and {len(candidates) - _MOST_SHOWN} more" if len(candidates) > _MOST_SHOWN else ""
        views.draw(views.board(self.companion))
        say(plural(len(candidates), "candidate", "candidates"))
        views.draw(views.wrap(" ".join(candidates[:_MOST_SHOWN]) + more, "  "))

    def _hint(self) -> None:
        say(views.hint_table(self.companion.hints()))
        if self.host:
            self._suggest()

    def _undo(self) -> None:
        if not self._awaiting:
            self.companion.undo()
        self._start_turn()

    def _reset(self) -> None:
        self.companion.reset()
        word = " To guess the word itself, type play reset." if self._is_word("reset") else ""
        views.tell(f"Back to the first guess; undo brings the game back.{word}")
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
        ]
        say(table(rows))
        if not self.host:
            say(f"A reply is {reply_form(self._game)}.")
            if forms := self._game.rule.other_forms:
                say(f"Forms such as {forms} all work.")
