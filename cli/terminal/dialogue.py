"""The conversation of `play` and `today`: what is shown each turn, and what a typed line means."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from guesstree.cli.options.source import Source
from guesstree.cli.terminal import views
from guesstree.cli.terminal.moves import JOINT, is_guess, is_reply, split_move
from guesstree.cli.terminal.output import guess_noun, note, plural, say, table
from guesstree.cli.terminal.prompt import Lines
from guesstree.cli.terminal.share import ask_moves, may_be_shared, starts_share, take_share
from guesstree.companion import Advice, Host
from guesstree.companion.words import require_rule
from guesstree.player import InputError, NoMatchError, NoTreeError, SearchStoppedError
from guesstree.player.rules import typed
from guesstree.player.rules.game import contains
from guesstree.player.rules.modes import MODES
from guesstree.player.rules.replies import read_word, reply_form, show_word
from guesstree.player.rules.rule import WIN

_OPENING_TIME = 6  # A whole list with no tree gets this many time limits, once.
_MOST_SHOWN = 200
_FEW_REPLIES = 8
_LEAVING = ("quit", "exit")
_NEAR = 0.75  # the likeness of two words of four letters that differ by one slip

Command = Callable[[], None]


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

    def run(self) -> None:
        """Talk until the game is over or the user leaves."""
        self._greet()
        self._start_turn()
        while not self.companion.over:
            if (line := self._lines.ask(self._prompt())) is None:
                return
            try:
                if may_be_shared(self._game, line) and starts_share(line, self._lines):
                    self._take_share(line)
                elif line and self._is_own_text(line):
                    self._take_move(line)
                elif (command := line.removeprefix("/")).lower() in _LEAVING:
                    return
                elif not self._take_command(command):
                    self._take_move(line)
                    continue
                self._refused = None
            except (InputError, NoMatchError, NoTreeError, SearchStoppedError) as error:
                views.tell(f"{error}{self._meant(line)}")

    @property
    def _asked(self) -> str | None:
        """The guess that a reply would now be taken for."""
        return None if self.host else self._awaiting or self._suggestion

    def _meant(self, line: str) -> str:
        """A hint at the command that a refused line is one slip away from, if there is one."""
        first = line.lower().partition(" ")[0]
        commands = [name for name in (*self._commands, "drop", *_LEAVING) if name.isalpha()]
        if first in commands or self._is_word(first):
            return ""
        near = get_close_matches(first, commands, n=1, cutoff=_NEAR)
        return f" (did you mean the command {near[0]}?)" if near and f"/{near[0]}" != first else ""

    def _greet(self) -> None:
        game = self._game
        if self.host:
            length = f" of length {game.length}" * game.same_length
            note(f"The secret is one of {len(game.answers)} words{length}. Type a guess.")
            self._greet_adversary()
        elif not game.has_rule:
            views.tell(
                "Play each suggestion, and give its reply. This tree came without its rule: for your own "
                "guesses, hints and dropping words, give that again with --feedback FILE.py:NAME."
            )
            note("Commands: show, undo, reset, help, quit.\n")
            return
        else:
            note("Press Enter to play the suggestion, or type your own word. Then give the reply:")
            note(f"{reply_form(game)}.")
        if MODES[game.mode].restricts:
            note(f"Every guess must be legal in {game.mode} mode.")
        note("Commands: show, hint, undo, drop, reset, help, quit.\n")

    def _greet_adversary(self) -> None:
        if self.host and self.host.adversary:
            note("The secret is not chosen yet: each reply is the one that keeps most candidates.")

    def _prompt(self) -> str:
        if self._awaiting or not self._game.has_rule:
            return f"Reply to {self._shown(self._asked)}: "
        if not self.companion.candidates:
            return "fix or undo: "
        return f"Your guess [{self._shown(self._suggestion)}]: " if self._suggestion else "Your guess: "

    def _is_own_text(self, line: str) -> bool:
        """Whether a line is a reply of the user's rule, which comes before any command that it spells."""
        return not self._game.rule.by_features and self._is_reply(line)

    def _take_command(self, line: str) -> bool:
        """Do what a line says, if it is a command."""
        head, rest = _first_word(line)
        if command := self._commands.get(line.lower()):
            command()
        elif head.lower() == "drop" and (self._is_word(rest) or not self._is_word(head)):
            self._drop(rest)
        elif not self.host and (found := re.fullmatch(r"(?i)fix\s+([0-9]{1,6})\s+(.+)", line)):
            row, reply = int(found[1]), found[2]
            for guess, _ in self.companion.history[row - 1 : row]:
                reply = self._written_reply(guess, reply)
            self.companion.correct(row, reply)
            self._last_typed = reply
            self._start_turn()
        else:
            return False
        return True

    def _take_move(self, line: str) -> None:
        game, (head, rest) = self._game, _first_word(line)
        refused, self._refused = self._refused, None
        is_own_reply = bool(line) and self._is_own_text(line)
        move = None if is_own_reply else split_move(game, line)
        # Without the rule only the suggestion can be played, so a line that could be either is its reply.
        is_word = self._is_word(line) and not (is_own_reply and not game.has_rule)
        if head.lower() == "play" and self._is_word(rest) and not is_own_reply:
            self._guess(rest)
        elif self._awaiting and not line:
            guess = self._awaiting
            raise InputError(f"now play {self._shown(guess)}, and type its reply: {self._form(guess)}")
        elif self._awaiting and (self._is_reply(line) or not (is_word or move)):
            self._reply(self._awaiting, line)
        elif not line:
            self._guess(self._suggested())
        elif self.host or is_word:
            self._guess(line)
        elif move:
            self._guess(move[0])
            self._reply(self._awaiting or move[0], move[1])
        elif self._looks_like_reply(line):
            guess = self._suggested()
            self._reply(guess, line)
            if refused:
                taken = f"That reply was taken for {self._shown(guess)}"
                views.tell(f"{taken}, as {refused!r} was refused. undo takes it back.")
        elif self._suggestion and not game.rule.by_features:
            self._refused = line[:40]
            form = self._form(self._suggestion)
            raise InputError(
                f"{line[:60]!r} is no guess of this game, and no reply to {self._suggestion}: {form}"
            )
        else:
            self._guess(rest if head.lower() == "play" and rest else head)  # Refused, with the reason.

    def _is_word(self, text: str) -> bool:
        return is_guess(self._game, text)

    def _is_reply(self, text: str) -> bool:
        return is_reply(self._game, text, self._asked)

    def _shown(self, word: str | None) -> str:
        return show_word(self._game, word or "")

    def _form(self, guess: str) -> str:
        return reply_form(self._game, guess)

    def _written_reply(self, guess: str, text: str) -> str:
        """A typed reply as the companion takes it."""
        return text

    def _looks_like_reply(self, line: str) -> bool:
        """A line that is neither a word nor a reply is refused as whichever it is more like."""
        if self._is_reply(line):
            return True
        if not self._game.rule.by_features:
            return not self._game.has_rule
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
        self.companion.play(guess, self._written_reply(guess, reply))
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
        if self._suggestion and not self.host:
            self._offer(self._suggestion)

    def _offer(self, guess: str) -> None:
        """The user's rule has no form of reply to explain, so its replies are shown if they are few."""
        if not self._game.rule.by_features:
            if len(replies := self.companion.replies(guess)) <= _FEW_REPLIES:
                views.draw(views.wrap(f"reply {typed.listing(replies, 'or')}", "  "))
            self._warn_of_commands(replies)

    def _warn_of_commands(self, replies: Iterable[str]) -> None:
        for name in sorted({*self._commands, *_LEAVING, "drop"}.intersection(map(typed.loosely, replies))):
            views.tell(f"Here {name} is a reply. For the command, type /{name}.", "  ")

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
        more = f" and {len(candidates) - _MOST_SHOWN} more" if len(candidates) > _MOST_SHOWN else ""
        views.draw(views.board(self.companion))
        say(plural(len(candidates), "candidate", "candidates"))
        views.draw(views.wrap(views.names(self._game, candidates[:_MOST_SHOWN]) + more, "  "))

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


def _first_word(line: str) -> tuple[str, str]:
    head, rest = [*JOINT.split(line, maxsplit=1), ""][:2]
    return head, rest
