"""Taking an answer to a task, for challenges, duels and practice alike."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import forms, replies
from bot.core.cards import AMBER, GREEN, Button, Card
from bot.core.forms import Form, FormTrigger, fixable
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import escaped
from bot.puzzles import findings, statement
from bot.puzzles.drawing.picture import compared, pictured, with_drawing
from bot.puzzles.options import ANSWER_BOX
from bot.puzzles.preparing import prepare
from bot.puzzles.statement import Question
from bot.tasks import kinds
from bot.tasks.feedback import feedback
from bot.tasks.kinds import KINDS
from bot.tasks.marks import Mark, steps_in
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade
from solver.notation.puzzles import read_position_in

WORDS = {
    Grade.CORRECT: ("Correct!", ""),
    Grade.OVER_PAR: ("Reaches the goal, but is not the best route", ""),
    Grade.UNFINISHED: ("Unfinished", "Those moves are legal, but they do not end at the goal."),
    Grade.ILLEGAL: ("Illegal move", ""),
    Grade.WRONG: ("Not right", ""),
}


async def marked(interaction: Interaction, services: Services, task: Task, typed: Form) -> Mark:
    """Mark a typed answer in a worker. Text that cannot be read raises a `HanoiError`."""
    return await services.marker.run(interaction, kinds.mark, task, typed.get("answer") or "")


async def verdict(
    interaction: Interaction,
    services: Services,
    task: Task,
    mark: Mark,
    typed: Form | None,
    note: str,
    buttons: Sequence[Button],
) -> Card:
    """Build the verdict on an answer that earns no points, so that nothing need be held back."""
    title, text = WORDS[mark.grade]
    correct = mark.grade is Grade.CORRECT
    advice, mistakes = await services.worker.run(interaction, feedback, task, mark.grade, mark.answer)
    lines = filter(None, ["" if advice else text, escaped(mark.note), advice, note])
    embed = statement.embed(title, "\n".join(lines), GREEN if correct else AMBER, task.puzzle)
    if task.kind is Kind.predict and not correct:  # the answer is shown, so there is nothing to fix
        await prepare(interaction, services, task.puzzle)
        yours = read_position_in(task.puzzle, mark.answer)
        right = read_position_in(task.puzzle, KINDS[task.kind].solution(task))
        return with_drawing(Card([embed], [buttons]), compared(yours, right, task.puzzle.pegs))
    card = Card([embed], [[]]) if correct or typed is None else fixable(embed, typed)
    rows = [[*card.rows[0], *buttons], findings.lessons(mistakes)]
    if mark.grade is Grade.UNFINISHED:
        end = task.puzzle.replay(steps_in(mark.answer)).position
        return pictured(card.embeds, rows, end, task.puzzle.pegs, goal=task.puzzle.goal)
    return Card(card.embeds, rows)


async def open_answer_box(interaction: Interaction, trigger: FormTrigger, task: Task | None) -> None:
    """Open the box, filled with any answer that the message holds. With no task, it has no question above it."""
    typed = forms.form_from_embeds(replies.source(interaction).embeds, trigger)
    if task is None:
        await interaction.response.send_modal(forms.modal(typed))
        return
    kind, fields = KINDS[task.kind], statement.in_plain_fields(Question.about(task.puzzle))
    puzzle = "\n".join(value for _, value in fields)  # below the box, or on a phone the box would be out of sight
    box = ANSWER_BOX._replace(note=kind.format, example=kind.example)
    await interaction.response.send_modal(forms.modal(typed, intro=kind.ask(task), below=puzzle, boxes=[box]))


def submitted_answer(interaction: Interaction, trigger: FormTrigger, task: Task) -> Form:
    """Read the answer to a task that only its message holds. An error then holds the task too, so that Fix works."""
    typed = forms.submitted(interaction, trigger)
    forms.remember_form(interaction, replace(typed, context=statement.fields(Question.about(task.puzzle))))
    return typed
