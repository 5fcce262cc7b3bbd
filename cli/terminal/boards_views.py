"""Several boards as text, side by side. Colour only repeats what the text says."""

import shutil
from collections.abc import Sequence

from guesstree.cli.terminal import views
from guesstree.cli.terminal.candidates import name_candidates
from guesstree.cli.terminal.output import percentage, plural, table
from guesstree.cli.terminal.views import paint
from guesstree.cli.terminal.widths import pad, width
from guesstree.companion import Boards, BoardsAdvice, Companion
from guesstree.player import Game
from guesstree.player.rules.game import withheld
from guesstree.player.rules.replies import show_reply, show_word
from guesstree.player.rules.wordle import squares

_MARGIN, _GAP = 4, 3  # for the row numbers, and between boards
_FEW = 6  # So many candidates of a board are named without being asked for.
_WORRYING = 0.98  # An estimated chance to keep the cap is shown below this.

_Cell = tuple[str, int]
"""Painted text, and its width."""


def grid(boards: Boards) -> list[str]:
    """The boards, in as few bands as fit the terminal. If that is several, the finished are only named."""
    room, each = shutil.get_terminal_size().columns - 1 - _MARGIN + _GAP, dict(enumerate(boards.boards, 1))
    for spaced in True, False:
        columns = {number: _column(number, board, spaced) for number, board in each.items()}
        wide = max(size for column in columns.values() for _, size in column) + _GAP
        if wide * boards.count <= room:
            return _band(list(columns.values()), wide)
    shown = [columns[number] for number in boards.open or each]
    bands = -(-len(shown) // max(room // wide, 1))
    across, lines = -(-len(shown) // bands), []
    for start in range(0, len(shown), across):
        lines += ["", *_band(shown[start : start + across], wide)]
    done = [f"{n} {show_word(boards.game, board.candidates[0])}" for n, board in each.items() if board.over]
    if done and not boards.over:
        lines += ["", *views.wrap(f"solved: {', '.join(done)}", " " * _MARGIN)]
    return lines[1:]


def _column(number: int, board: Companion, spaced: bool) -> list[_Cell]:
    """A board's title, its rows, and its state."""
    game, state = board.game, f"{len(board.candidates)} {'unlisted' if board.unlisted else 'left'}"
    if board.over or not board.candidates:
        state = "solved" if board.over else "conflict"
    words = [show_word(game, guess) for guess, _ in board.history]
    cells = [_plain(f"board {number}", dim=True)]
    for word, (guess, reply) in zip(words, board.history, strict=True):
        if game.rule.colours_letters:
            text, size = _tiles(game, guess, reply, " " * spaced)
        else:
            text, size = _plain(pad(word, max(map(width, words))), bold=True)
        heard, more = _plain(f" {show_reply(reply)}")
        cells.append((text + heard, size + more))
    return [*cells, _plain(state, dim=bool(board.candidates))]


def _plain(text: str, **style: bool) -> _Cell:
    return paint(text, **style), width(text)


def _tiles(game: Game, guess: str, reply: str, space: str) -> _Cell:
    tiles = [(f"{space}{letter}{space}", mark) for letter, mark in squares((game.spell(guess), reply))]
    text = "".join(paint(tile, bold=True, **views.TILES[mark]) for tile, mark in tiles)
    return text, sum(width(tile) for tile, _ in tiles)


def _band(columns: list[list[_Cell]], wide: int) -> list[str]:
    height, lines = max(map(len, columns)), []
    columns = [[*column[:-1], *[("", 0)] * (height - len(column)), column[-1]] for column in columns]
    for row, cells in enumerate(zip(*columns, strict=True)):
        label = paint(f"{row:{_MARGIN - 1}} ", dim=True) if 0 < row < height - 1 else " " * _MARGIN
        lines.append((label + "".join(text + " " * (wide - size) for text, size in cells)).rstrip())
    return lines


def heading(boards: Boards, guess: str | None = None, remark: str | None = None) -> list[str]:
    """The turn, with its suggestion and a remark on it, if there are any to show."""
    cap = f" of {boards.max_guesses}" if boards.guesses_left else ""
    suggestion = f": {paint(show_word(boards.game, guess), bold=True, fg='cyan')}" if guess else ""
    still_open = plural(len(boards.open), "board", "boards")
    lines = [f"Guess {len(boards.history) + 1}{cap}{suggestion}  ({still_open} open)"]
    lines += views.wrap(remark, "  ") if remark else []
    for number in boards.open if guess else ():
        if len(words := boards.candidates[number - 1]) <= _FEW:
            lines += views.wrap(f"board {number} could be {name_candidates(boards.game, words)}", "  ")
    return lines


def outlook(boards: Boards, advice: BoardsAdvice) -> str:
    if advice.expected is None:
        what = "a word that fits" if boards.crowded else "the opening for one board"
        return f"{what}; not proven for {boards.count} boards"
    if advice.guaranteed is None:
        return f"from here about {advice.expected:.1f} guesses expected; not proven"
    proof = "proven optimal" if advice.proven else "not proven"
    return f"from here {advice.expected:.2f} guesses expected, {advice.guaranteed} at most; {proof}"


def notes(boards: Boards) -> list[str]:
    """What the replies say that does not fit different secrets from the list of answers."""
    found = []
    if unlisted := [n for n in boards.open if boards.unlisted[n - 1] and boards.candidates[n - 1]]:
        found.append(f"No answer on the list fits {_boards(unlisted)}, so the candidates there are guesses.")
    if boards.crowded:
        found.append(f"Too few candidates are left for {_boards(boards.crowded)} to have different secrets.")
    for guess, replies in boards.history[-1:]:
        if len(won := [n for n, reply in enumerate(replies, 1) if reply and boards.game.is_win(reply)]) > 1:
            found.append(
                f"The advice takes secrets to differ, but {show_word(boards.game, guess)} won {_boards(won)}."
            )
    return found


def caveat(boards: Boards, advice: BoardsAdvice) -> str | None:
    """What the guarantee leaves out: a secret may be a word that is no listed answer."""
    if advice.guaranteed is None:
        return None
    if not (others := sum(board.also_fit for board in boards.boards if not board.over)):
        return None
    fit = plural(others, "other legal word also fits", "other legal words also fit")
    return f"The guarantee of {advice.guaranteed} holds for the listed answers; {fit}."


def cap_warning(boards: Boards, advice: BoardsAdvice) -> str | None:
    cap, left = f"The cap of {boards.max_guesses}", boards.guesses_left
    if left is None or advice.within_cap:
        return None
    if left < len(boards.open):
        return f"{cap} {'cannot be kept' if left else 'is used up'}, but the game can go on."
    is_estimate = advice.guaranteed is None
    if advice.chance is None or (is_estimate and advice.chance >= _WORRYING and not advice.cap_ruled_out):
        return None
    chance = (
        f"about a {percentage(min(max(advice.chance, 0.01), 0.99))}"
        if is_estimate
        else f"a {percentage(advice.chance)}"
    )
    lost = "can no longer be promised" if advice.cap_ruled_out else "is not promised"
    words = " with the words that may be suggested" if advice.cap_ruled_out and withheld(boards.game) else ""
    return f"{cap} {lost}{words}; this line of play has {chance} chance to keep it."


def hint_table(boards: Boards) -> str:
    rows: list[Sequence[object]] = [("board", "candidates", "best alone", "expected", "largest")]
    for number, hints in boards.hints(1).items():
        best, count = hints.by_expected[0], len(boards.candidates[number - 1])
        word = f"{show_word(boards.game, best.word)}{' *' * best.is_candidate}"
        rows.append((f"{number:5}", f"{count:10}", word, f"{best.expected:8.2f}", f"{best.largest:7}"))
    return (
        f"{table(rows)}\nThe figures are that board's candidates left after the guess; * could be its answer."
    )


def outcome(boards: Boards) -> str:
    words = views.names(boards.game, [candidates[0] for candidates in boards.candidates])
    cap = boards.max_guesses
    late = f", past the cap of {cap}" if cap and len(boards.history) > cap else ""
    return f"Solved {boards.count} boards in {plural(len(boards.history), 'guess', 'guesses')}{late}: {words}"


def _boards(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"boards {', '.join(others)} and {last}" if others else f"board {last}"
