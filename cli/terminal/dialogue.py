"""The conversation of `play`: what is shown each turn, and what a typed line means."""

import re
from collections.abc import Callable

from guesstree.cli.terminal import views
from guesstree.cli.terminal.output import note, plural, say, table
from guesstree.cli.terminal.prompt import ask
from guesstree.companion import Advice, Companion, Host
from guesstree.player import InputError, NoMatchError, SearchStoppedError
from guesstree.player.rules.game import contains
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.replies import read_reply, read_word, reply_form

_OPENING_TIME = 6  # A whole list with no tree gets this many time limits, once.
_MOST_SHOWN = 200


class Dialogue:
    """The user gives the replies, or a `host` does, and suggests only when asked."""

    def __init__(self, companion: Companion, time_limit: float, host: Host | None) -> None:
        self._companion, self._game = companion, companion.game
        self._time_limit, self._host = time_limit, host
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
        while not self._companion.over:
            line = ask(self._prompt())
            if line is None or line.lower() in ("quit", "exit"):
                return
            try:
                self._take(line)
            except (InputError, NoMatchError, SearchStoppedError) as error:
                views.tell(str(error))

    def _greet(self) -> None:
        game = self._game
        if self._host:
            note(f"The secret is one of {len(game.answers)} words of length {game.length}. Type a guess.")
        else:
            note("Press Enter to play the suggestion, or type your own word. Then give the reply:")
            note(f"{reply_form(game)}.")
        if MODES[game.mode].restricts:
            note(f"Every guess must be legal in {game.mode} mode.")
        note("Commands: show, hint, undo, reset, help, quit.\n")

    def _prompt(self) -> str:
        if self._awaiting:
            return f"Reply to {self._awaiting}: "
        if not self._companion.candidates:
            return "fix or undo: "
        return f"Your guess [{self._suggestion}]: " if self._suggestion else "Your guess: "

    def _take(self, line: str) -> None:
        head, rest = [*re.split(r"\s*[\s:]\s*", line, maxsplit=1), ""][:2]
        if command := self._commands.get(line.lower()):
            command()
        elif not self._host and (found := re.fullmatch(r"(?i)fix\s+([0-9]{1,6})\s+(.+)", line)):
            self._companion.correct(int(found[1]), found[2])
            self._start_turn()
        elif head.lower() == "play" and self._is_word(rest):
            self._guess(rest)
        elif self._awaiting and not (rest and read_word(self._game, head) == self._awaiting):
            self._reply(self._awaiting, line)
        elif not line:
            self._guess(self._suggested())
        elif self._host or self._is_word(line):
            self._guess(line)
        elif rest and self._is_word(head):
            self._guess(head)
            self._reply(head, rest)
        elif self._looks_like_reply(line):
            self._reply(self._suggested(), line)
        else:
            self._guess(rest if head.lower() == "play" and rest else head)  # Refused, with the reason.

    def _is_word(self, text: str) -> bool:
        return contains(self._game.guesses, read_word(self._game, text))

    def _looks_like_reply(self, line: str) -> bool:
        """A line that is neither a word nor a reply is refused as whichever it is more like."""
        try:
            read_reply(self._game, line)
        except InputError:
            first = read_word(self._game, line)[:1]
            starts_word = first.isalpha() or any(first in word for word in self._game.answers)
            return not starts_word or line[1:2] in (",", " ") or set(line.lower()) <= set("byg.")
        return True

    def _suggested(self) -> str:
        if self._suggestion is None:
            raise InputError("there is no suggestion to accept; type a guess, or help")
        return self._suggestion

    def _guess(self, text: str) -> None:
        guess = self._companion.read_guess(text)
        if self._host:
            self._reply(guess, self._host.reply(guess))
        else:
            self._awaiting = guess

    def _reply(self, guess: str, reply: str) -> None:
        self._companion.play(guess, reply)
        self._start_turn()

    def _start_turn(self) -> None:
        companion = self._companion
        self._awaiting = self._suggestion = None
        views.draw(["", *views.board(companion), ""] if companion.history else [])
        if companion.over:
            say(views.outcome(self._game, len(companion.history), companion.candidates))
        elif conflict := companion.conflict():
            views.tell(conflict.message)
            accept = "fix to make that change, " if conflict.fix else ""
            views.tell(f"Type {accept}undo to take back the last move, or fix ROW REPLY to change a row.")
        elif self._host:
            views.draw(views.heading(companion, None))
            if companion.guesses_left == 0:
                note(f"The cap of {self._game.max_guesses} is used up. Play on, or quit to see the secret.")
        else:
            if companion.unlisted:
                note(f"{views.UNLISTED}\nIf a reply was mistyped, type undo or fix ROW REPLY.")
            self._suggest()

    def _suggest(self) -> None:
        companion = self._companion
        advice: Advice | None = companion.advice(
            self._time_limit * (1 if companion.history else _OPENING_TIME)
        )
        views.draw(views.heading(companion, advice))
        if advice:
            self._suggestion = advice.guess
            if warning := views.cap_warning(companion, advice):
                views.tell(warning)

    def _show(self) -> None:
        candidates = self._companion.candidates
        more = f" and {len(candidates) - _MOST_SHOWN} more" if len(candidates) > _MOST_SHOWN else ""
        views.draw(views.board(self._companion))
        say(plural(len(candidates), "candidate", "candidates"))
        views.draw(views.wrap(" ".join(candidates[:_MOST_SHOWN]) + more, "  "))

    def _hint(self) -> None:
        say(views.hint_table(self._companion.hints()))
        if self._host:
            self._suggest()

    def _undo(self) -> None:
        if not self._awaiting:
            self._companion.undo()
        self._start_turn()

    def _reset(self) -> None:
        self._companion.reset()
        word = " To guess the word itself, type play reset." if self._is_word("reset") else ""
        views.tell(f"Back to the first guess; undo brings the game back.{word}")
        self._start_turn()

    def _fix(self) -> None:
        conflict = self._companion.conflict()
        if not (conflict and conflict.fix):
            raise InputError("there is no change to propose; to make your own, type fix ROW REPLY")
        self._companion.correct(conflict.fix.row, conflict.fix.reply)
        self._start_turn()

    def _help(self) -> None:
        replying = [
            ("REPLY", "play the suggestion, with this reply"),
            ("WORD REPLY", "play your own guess, with this reply"),
            ("fix ROW REPLY", "change an earlier reply"),
        ]
        rows = [
            ("Enter", "play the suggestion" + (", once hint has shown it" if self._host else "")),
            ("WORD", "play your own guess"),
            ("play WORD", "the same, also for a word that is a command"),
            *([] if self._host else replying),
            ("show", "the board and the candidates"),
            ("hint", "the best three guesses by two measures"),
            ("undo", "take back the last move, fix or reset"),
            ("reset", "go back to the first guess"),
            ("quit, exit", "leave"),
        ]
        say(table(rows))
        if not self._host:
            say(f"A reply is {reply_form(self._game)}.")
            if forms := self._game.rule.other_forms:
                say(f"Forms such as {forms} all work.")
