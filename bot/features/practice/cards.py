"""A practice puzzle and its buttons. The puzzle is in the embed, and the rest of the task in the buttons."""

from collections.abc import Callable
from typing import TypeVar

from bot.core.cards import BLUE, PRIMARY, Button, Card
from bot.core.forms import FormTrigger
from bot.core.triggers import Key, Trigger
from bot.features.practice.rules import Ticket
from bot.puzzles import options, statement
from bot.puzzles.drawing.picture import pictured
from bot.puzzles.triggers import Practise, Step
from bot.tasks.kinds import KINDS
from bot.tasks.task import Kind, Task
from solver.engine.game import MAX_GAME_DISCS


class Drill(Trigger):
    """`rotating` says that the member named no kind, so that the next puzzle is of another."""

    ticket: Key
    kind: Kind
    step: Step
    rotating: bool

    def to(self, trigger: Callable[..., "R"], *rest: str) -> "R":
        return trigger(self.ticket, self.kind, self.step, self.rotating, *rest)


R = TypeVar("R", bound=Drill)


class DrillAnswer(Drill, name="drill"):
    pass


class DrillAnswered(Drill, FormTrigger, name="drilled"):
    title = "Your answer"
    boxes = (options.ANSWER_BOX,)

    @property
    def fix(self) -> Trigger:
        return self.to(DrillAnswer)


class DrillHint(Drill, name="drillhint"):
    pass


class DrillWhy(Drill, name="drillwhy"):
    pass


class DrillPlay(Drill, name="drillplay"):
    pass


class DrillPress(Drill, name="drillrun"):
    action: str
    state: str


def onward(drill: Drill) -> list[Button]:
    return [Button("Why?", drill.to(DrillWhy)), Button("Next puzzle", Practise(None if drill.rotating else drill.kind))]


def puzzle(ticket: Ticket, *, rotating: bool) -> Card:
    task = ticket.task
    kind = KINDS[task.kind]
    drill = DrillAnswer(ticket.id, task.kind, task.step, rotating)
    text = kind.ask(task)
    embed = statement.embed(f"Practice: {task.kind}", text, BLUE, task.puzzle)
    note = "you have seen this one before" if ticket.again else "no points"
    embed.set_footer(text=f"Level {ticket.level + 1} of {kind.levels} · {note}")
    play = [Button("Play", drill.to(DrillPlay))] if task.puzzle.discs <= MAX_GAME_DISCS else []
    rows = [[Button("Answer", drill, style=PRIMARY), *play, Button("Hint", drill.to(DrillHint))], onward(drill)]
    # A map of the costs would push Answer out of a phone's view.
    return pictured([embed], rows, task.puzzle.start, task.puzzle.pegs, goal=task.puzzle.goal)


def what_next(task: Task) -> str:
    """Say what to do after finishing a board, when the answer is not the route."""
    if task.kind is Kind.total:
        return "You have reached the goal. If you think that no route costs less, press **Answer** and give its cost."
    return f"You have reached the goal. Now press **Answer**, and say where the discs are after move {task.step}."
