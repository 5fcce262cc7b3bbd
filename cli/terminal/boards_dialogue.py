"""The conversation of `play` and `today` on several boards."""

import re

from guesstree.cli.options.source import Source
from guesstree.cli.terminal import boards_views, views
from guesstree.cli.terminal.candidates import name_candidates
from guesstree.cli.terminal.dialogue import Dialogue
from guesstree.cli.terminal.moves import is_reply
from guesstree.cli.terminal.output import note, plural, say, table
from guesstree.cli.terminal.share import TITLE
from guesstree.companion import Boards, BoardsHost
from guesstree.companion.boards.moves import list_replies
from guesstree.player import InputError
from guesstree.player.rules.replies import read_word, reply_form

_OPENING_TIME = 2  # The first guess of a list with no tree gets this many time limits.
_MOST_SHOWN = 60


class BoardsDialogue(Dialogue):
    """It reads guesses and commands as the dialogue for one board does, and changes `boards`.

    The `companion` that it inherits is only looked at. It is a copy of the board that matters most: one in
    conflict, or else an open one. The replies to a guess may come in one line, or a few boards at a time.
    """

    def __init__(
        self,
        source: Source,
        boards: Boards,
        time_limit: float,
        *,
        opening: tuple[str, ...] = (),
        host: BoardsHost | None = None,
    ) -> None:
        super().__init__(source, time_limit, opening=opening, host=host is not None)
        self.boards, self._secrets = boards, host
        self._heard: list[
            str | None
        ] = []  # The replies so far to the awaited guess, for the first open boards.

    def _greet(self) -> None:
        count, game = self.boards.count, self._game
        if self.host:
            views.tell(f"The secrets are {count} different words of {len(game.answers)}. Type a guess.")
        else:
            views.tell(
                "Press Enter to play the suggestion, or type your own word. Then give the reply of each open "
                "board, in one line with / between them, or one at a time:"
            )
            views.tell(f"{reply_form(game)}.")
        note(f"Commands: show, hint, undo, {'' if self.host else 'drop, '}reset, help, quit.\n")

    def _prompt(self) -> str:
        if not self._awaiting:
            return super()._prompt()
        wanted = self.boards.open[len(self._heard) :]
        which = ("boards " if wanted[1:] else "board ") + "/".join(map(str, wanted))
        return f"{'Replies' if wanted[1:] else 'Reply'} to {self._shown(self._awaiting)}, {which}: "

    def _pieces(self, text: str) -> list[str | None]:
        """The replies in a line, which are those of every board, or of the next few that are open."""
        whole = len(self.boards.open), self.boards.count
        pieces = list_replies(self._game, text, whole)
        return (
            pieces if len(pieces) in whole else list_replies(self._game, text.rstrip("/"), range(1, whole[0]))
        )

    def _is_reply(self, text: str) -> bool:
        pieces = [piece for piece in self._pieces(text) if piece and piece != "-"]
        return bool(pieces) and all(is_reply(self._game, piece, self._asked) for piece in pieces)

    def _looks_like_reply(self, line: str) -> bool:
        return "/" in line[1:] or super()._looks_like_reply(line)

    def _form(self, guess: str) -> str:
        return f"{super()._form(guess)}; with / between the boards"

    def _guess(self, text: str) -> None:
        super()._guess(text)
        self._heard = []

    def _reply(self, guess: str, reply: str) -> None:
        boards = self.boards
        if self._secrets:
            boards.play(guess, self._secrets.replies(guess, boards))
            return self._start_turn()
        pieces = self._pieces(reply)
        heard = pieces if len(pieces) in (len(boards.open), boards.count) else [*self._heard, *pieces]
        if len(heard) < len(boards.open) and all(piece and piece != "-" for piece in heard):
            for number, piece in zip(boards.open, heard, strict=False):
                try:
                    boards.boards[number - 1].play(guess, piece or "")
                except InputError as error:
                    raise InputError(f"board {number}: {error}") from None
            self._awaiting, self._heard = guess, heard
        else:
            boards.play(guess, heard)
            self._start_turn()
        return None

    def _take_share(self, line: str) -> None:
        """Rows of squares are here the replies of the boards."""
        if TITLE.search(line):
            raise InputError("that is the shared result of a game on one board")
        self._take_move(line)

    def _take_command(self, line: str) -> bool:
        if not self.host and re.fullmatch(r"(?i)fix\s+[0-9].*", line):
            if not (found := re.fullmatch(r"(?i)fix\s+([0-9]{1,6})\s+([0-9]{1,2})\s+(.+)", line)):
                raise InputError("name the row and the board, as in fix ROW BOARD REPLY")
            self.boards.correct(int(found[1]), int(found[2]), found[3])
            self._start_turn()
            return True
        return super()._take_command(line)

    def _start_turn(self) -> None:
        boards, conflicts = self.boards, self.boards.conflicts()
        self.companion = boards.boards[[*conflicts, *boards.open, 1][0] - 1]
        self._awaiting, self._suggestion, self._heard = None, None, []
        views.draw(["", *boards_views.grid(boards), ""] if boards.history else [])
        cure = "" if boards.over else " If a reply was mistyped, type undo or fix ROW BOARD REPLY."
        for text in boards_views.notes(boards):
            views.tell(text + cure)
        if boards.over:
            views.draw(views.wrap(boards_views.outcome(boards)))
        elif conflicts:
            for number, conflict in conflicts.items():
                views.tell(f"board {number}: {conflict.message}")
            mendable = [number for number, conflict in conflicts.items() if conflict.fix]
            accept = f"fix to make that change on board {mendable[0]}, " if mendable else ""
            views.tell(f"Type {accept}undo to take back the last move, or fix ROW BOARD REPLY to change one.")
        elif self.host:
            views.draw(boards_views.heading(boards))
            if boards.guesses_left == 0:
                note(f"The cap of {boards.max_guesses} is used up. Play on, or quit to see the secrets.")
        else:
            self._suggest()

    def _suggest(self) -> None:
        boards = self.boards
        if fixed := self._fixed_guess():
            self._suggestion = fixed
            views.draw(boards_views.heading(boards, fixed, "your opening"))
        elif advice := boards.advice(self._time_limit * (1 if boards.history else _OPENING_TIME)):
            self._suggestion = advice.guess
            views.draw(boards_views.heading(boards, advice.guess, boards_views.outlook(boards, advice)))
            if not self.host and (caveat := boards_views.caveat(boards, advice)):
                views.tell(caveat, "  ")
            if warning := boards_views.cap_warning(boards, advice):
                views.tell(warning)

    def _drop(self, text: str) -> None:
        if self.host or not (word := text or self._asked):
            return super()._drop(text)  # Refused, with the reason.
        self.boards.drop(word)
        views.tell(f"Dropped {self._shown(read_word(self._game, word))}; undo brings it back.")
        return self._start_turn()

    def _show(self) -> None:
        boards = self.boards
        views.draw(boards_views.grid(boards) if boards.history else [])
        for number in boards.open:
            words = boards.candidates[number - 1]
            say(f"board {number}: {plural(len(words), 'candidate', 'candidates')}")
            views.draw(views.wrap(name_candidates(self._game, words, _MOST_SHOWN), "  "))

    def _hint(self) -> None:
        say(boards_views.hint_table(self.boards))
        if self.host:
            self._suggest()

    def _undo(self) -> None:
        if self._heard:
            self._heard.pop()
            return
        if not self._awaiting:
            self.boards.undo()
        self._start_turn()

    def _reset(self) -> None:
        self.boards.reset()
        super()._reset()

    def _fix(self) -> None:
        fixes = [
            (number, conflict.fix) for number, conflict in self.boards.conflicts().items() if conflict.fix
        ]
        if not fixes:
            raise InputError("there is no change to propose; to make your own, type fix ROW BOARD REPLY")
        number, fix = fixes[0]
        self.boards.correct(fix.row, number, fix.reply)
        self._start_turn()

    def _help(self) -> None:
        replying = [
            ("REPLY/REPLY...", "play the suggestion, with these replies of the open boards"),
            ("WORD REPLY/REPLY...", "play your own guess, with these replies"),
            ("fix ROW BOARD REPLY", "change an earlier reply"),
            ("drop WORD", "leave out a word that the game rejects; alone, the suggestion"),
        ]
        rows = [
            ("Enter", "play the suggestion" + (", once hint has shown it" if self.host else "")),
            ("WORD, play WORD", "play your own guess; play is for a word that is a command"),
            *([] if self.host else replying),
            ("show", "the boards and their candidates"),
            ("hint", "the best guess for each board alone" + (", and the suggestion" if self.host else "")),
            ("undo", "take back the last reply, move, fix, drop or reset"),
            ("reset", "go back to the first guess"),
            ("quit, exit", "leave"),
        ]
        say(table(rows))
        if not self.host:
            say(f"A reply is {reply_form(self._game)}.")
            say("Give them a few at a time if you like. Leave out a finished board, or write - for it.")
