"""The stack of calls at one move."""

from bot.core.cards import BLUE, Button, Card
from bot.core.forms import FormTrigger
from bot.core.text import TITLE_ROOM, brief
from bot.core.triggers import Trigger
from bot.errors import RefusalError
from bot.puzzles import options, statement
from bot.puzzles.drawing.call_tree import call_tree
from bot.puzzles.drawing.picture import with_drawing
from bot.puzzles.solution import listed_plan
from bot.puzzles.statement import Question
from solver.engine.calls import Call, calls_at, discs_smaller_than
from solver.model.position import PEG_NAMES, tower_between

_STEPS = {
    3: "A call of 3 steps moves the smaller tower aside (1), its own disc (2), and the smaller tower after it (3).",
    5: "A call of 5 steps takes the detour: its own disc moves in steps 2 and 4, and the smaller tower in the others.",
}
_OUTER = 2  # calls that are listed before those that are folded away
_INNER = 4  # and after them


class ShareCalls(Trigger, name="sharecalls"):
    move: int


class Stack(Trigger, name="stack"):
    move: int
    button: str


class StackJump(Trigger, name="stackjump"):
    pass


class StackGoTo(FormTrigger, name="stackgoto"):
    title = "Go to a move"
    boxes = (options.MOVE_BOX,)
    message_id: int | None = None


def card(question: Question, number: int) -> Card:
    """Show the calls that are open at one move."""
    plan = listed_plan(question) if question.puzzle.pegs == 3 else None
    if plan is None or not 1 <= number <= plan.length:
        raise RefusalError("That solution has no such move. Press **Calls** under `/hanoi moves discs:3`.")
    calls, move = calls_at(plan, number)
    listed = list(map(_line, calls))
    if len(calls) > _OUTER + _INNER + 1:
        listed[_OUTER:-_INNER] = [f"… {len(calls) - _OUTER - _INNER} more calls …"]
    lines = [
        "These calls are open, outermost first. Each waits for the one below it, and the last makes the move.",
        "\n".join(listed),
        *(_STEPS[steps] for steps in sorted({call.steps for call in calls})),
    ]
    embed = statement.embed(f"Calls at move {brief(number, TITLE_ROOM)}", "\n\n".join(lines), BLUE, question)
    embed.set_footer(text=f"Move {number:,} is {move}. Pictured: just before it")
    position = plan.position(number - 1)
    back = Button("Back", Stack(max(1, number - 1), "B"), number > 1)
    onward = Button("Next", Stack(min(number + 1, plan.length), "N"), number < plan.length)
    stepping = [back, Button("Go to…", StackJump()), onward, Button("Share", ShareCalls(number))]
    made = Card([embed], [stepping], instead=("Before this move", statement.in_words(position)))
    return with_drawing(made, call_tree(calls, move, position))


def _line(call: Call) -> str:
    if call.source is None or call.target is None:
        source = "the start" if call.source is None else PEG_NAMES[call.source]
        target = "the goal" if call.target is None else PEG_NAMES[call.target]
        job = f"{discs_smaller_than(call.discs + 1)}, from {source} to {target}"
    else:
        job = tower_between(call.discs, call.source, call.target)
    return f"{job}: step {call.step} of {call.steps}"
