"""A review as a table."""

from guesstree.cli.terminal.output import guess_noun, guesses_noun, note, percentage, say, table
from guesstree.companion import Advice, Boards, Grade
from guesstree.companion.moves import write_replies
from guesstree.player import Game
from guesstree.player.rules.replies import show_word
from guesstree.player.work import REVIEW_WORK


def say_review(boards: Boards, time_limit: float = REVIEW_WORK) -> None:
    note("Reviewing...")
    game, grades, guesses = boards.game, boards.review(time_limit), guesses_noun(boards.game)
    rows = [["", guess_noun(game), "reply", "candidates", "expected", "best", "expected", "lost", "luck"]]
    for row, (grade, (_, replies)) in enumerate(zip(grades, boards.history, strict=True), 1):
        sizes = f"{grade.before} -> {grade.after}{'+' * grade.unlisted}"
        move = str(row), show_word(game, grade.guess), write_replies(replies), sizes
        best = show_word(game, grade.best.guess), _figure(game, row, grade.best)
        luck = "-" if grade.luck is None else f"{grade.luck:.0%}"
        rows.append([*move, _figure(game, row, grade.played), *best, _lost(grade), luck])
    say(table(rows if boards.count == 1 else [row[:2] + row[3:] for row in rows]))
    figures = [each for grade in grades for each in (grade.played, grade.best) if each.expected is not None]
    legend = (
        (True, f"expected: {guesses} from that move on. luck: 50% is middling, more is luckier."),
        (game.objective.minds_worst, f"The most {guesses} that it can take are in brackets."),
        (any(not advice.proven for advice in figures), "~ best found, not proven."),
        (any(grade.lost is None for grade in grades), "? not known: the search did not establish it."),
        (any(map(_is_risky, figures)), f"! may overrun the cap of {game.max_guesses}."),
        (
            any(grade.by_chance for grade in grades),
            "The chance to keep it follows the !, and is then what the best move and the loss go by.",
        ),
        (
            any(grade.lost and grade.lost < 0 for grade in grades),
            "A negative loss: the best move must keep to the cap, the objective and the words to suggest.",
        ),
        (any(grade.unlisted for grade in grades), "+ words of the guess list, as no answer fits."),
    )
    say("\n".join(line for applies, line in legend if applies))


def _is_risky(advice: Advice) -> bool:
    return advice.guaranteed is not None and not advice.within_cap


def _figure(game: Game, row: int, advice: Advice) -> str:
    if advice.expected is None or advice.chance is None:
        return "?"
    worst = f" ({advice.guaranteed})" if game.objective.minds_worst else ""
    doubt = "" if advice.proven else "~"
    if _is_risky(advice) and row <= (game.max_guesses or 0):
        return f"{advice.expected:.3f}{worst}! {percentage(advice.chance)}{doubt}"
    return f"{advice.expected:.3f}{doubt}{worst}{'!' * _is_risky(advice)}"


def _lost(grade: Grade) -> str:
    if not grade.lost:
        return "?" if grade.lost is None else "-"
    doubt = "" if grade.played.proven and grade.best.proven else "~"
    return f"{grade.lost:{'.1%' if grade.by_chance else '.3f'}}{doubt}"
