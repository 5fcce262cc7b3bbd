"""guesstree today"""

from typing import Annotated

import typer

from guesstree.cli.options.arguments import Avoid, BoardCount, Exclude, First, Suggest, TimeLimit
from guesstree.cli.options.groups import joined, with_option_groups
from guesstree.cli.options.lists import check_no_pipe
from guesstree.cli.options.memory import Habit, Memory
from guesstree.cli.options.opening import ONE_GAME, TO_KEEP, following, make_plan, needs_plan
from guesstree.cli.options.source import TODAY, Source, open_source
from guesstree.cli.terminal.dialogue import Dialogue
from guesstree.cli.terminal.output import say
from guesstree.cli.terminal.views import tell
from guesstree.companion.companion import TIME_LIMIT, check_time_limit
from guesstree.player import InputError
from guesstree.player.lists.declarations import values_of
from guesstree.player.lists.game_loader import GameOptions
from guesstree.player.lists.options import FileOptions
from guesstree.player.tree.opening import read_opening


@with_option_groups
def today(
    *,
    first: First = None,
    boards: BoardCount = None,
    mode: Annotated[
        str | None, typer.Option(metavar="normal|hard", help="Whether each guess must use the hints.")
    ] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Keep --first and --mode for the days to come.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Remove what is remembered, and stop.")] = False,
    exclude: Exclude = None,
    suggest: Suggest = None,
    avoid: Avoid = None,
    time_limit: TimeLimit = TIME_LIMIT,
    layout: FileOptions,
) -> None:
    """Suggest each guess of today's Wordle.

    Play the suggestion or a word of your own, then type or paste the reply. Type help in the game for more.

    \b
    Examples:
      guesstree today
      guesstree today --mode hard --remember
      guesstree today --first parse,clint --remember
    """
    check_time_limit(time_limit)
    if boards is not None and (remember or forget):
        raise InputError("what is remembered is for one board; with --boards, give --first each time")
    memory = Memory()
    if forget:
        if remember or first or mode:
            raise InputError("--forget goes alone; --remember replaces what it is given")
        say("Forgot the opening and the mode." if memory.forget() else "Nothing is remembered.")
        return
    if remember and not first and mode is None:
        raise InputError("--remember keeps --first and --mode; give one of them")
    known = memory.habit() if boards is None else None
    usual = known or Habit()
    rules = GameOptions(
        mode=usual.mode if mode is None else mode,
        exclude=joined(exclude),
        suggest=joined(suggest),
        avoid=joined(avoid),
        **values_of(FileOptions, layout),
    )
    if boards is not None:
        from guesstree.cli.terminal.boards_commands import Asked, play_boards

        play_boards(Asked(TODAY, boards, rules, [] if mode is None else ["--mode"]), first, time_limit)
        return
    check_no_pipe(rules)
    source = open_source(TODAY, rules, [] if rules.mode == "normal" else ["--mode"])
    try:
        habit = Habit(read_opening(source.game, first or usual.first), rules.mode)
    except InputError as error:
        if known is None:
            raise
        raise InputError(f"{error} (remembered: {known}; --forget clears that)") from None
    if known and not remember:
        once = "" if habit == known else f" This game has {habit}."
        tell(f"Remembered: {known}; guesstree today --forget clears that.{once}")
    source = _planned(source, habit, memory, habit == known, remember, time_limit)
    Dialogue(source, time_limit, opening=habit.first).run()


def _planned(
    source: Source, habit: Habit, memory: Memory, is_known: bool, remember: bool, time_limit: float
) -> Source:
    """The source with the tree for the habit. A habit that is known, or is to be, keeps a new tree."""
    plan, is_stale = None, False
    if needs_plan(source, habit.first):
        plan = memory.plan(source.game, habit.first) if is_known else None
        if plan is None:
            is_stale = is_known
            plan = make_plan(
                source.game, habit.first, time_limit * (TO_KEEP if remember or is_known else ONE_GAME)
            )
    if (remember or is_stale) and memory.keep(habit, source.game, plan) and remember:
        tell(f"Remembered {habit}, in {memory.folder}. From now on, guesstree today is enough.")
    return following(source, plan, habit.first) if plan else source
