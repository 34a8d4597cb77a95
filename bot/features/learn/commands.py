"""`/hanoi learn`: a lesson at one of its questions."""

import discord
from discord.app_commands import Range

from bot.core import replies
from bot.core.cards import AMBER, BLUE, GREEN, PRIMARY, Button, Card, add_fields
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.features.learn import costs, memo, recursion
from bot.puzzles.drawing.picture import pictured, with_drawing
from bot.puzzles.statement import costs_text
from bot.puzzles.triggers import LessonNumber, OpenLesson
from bot.tasks.course import TITLES
from solver import Costs
from solver.notation.positions import read_position

feature = Feature()
LESSONS = (*recursion.LESSONS, *costs.LESSONS, *memo.LESSONS)


class Turn(Trigger, name="learn"):
    """A lesson, from 1; a question of it, from 0; and the choice made there, if any."""

    lesson: LessonNumber
    question: int = 0
    choice: int | None = None

    def __post_init__(self) -> None:
        questions = LESSONS[self.lesson - 1].questions
        if self.question >= len(questions) or (self.choice or 0) >= len(questions[self.question].choices):
            raise ValueError("the lesson has no such question or choice")


def card(turn: Turn) -> Card:
    """A right choice moves on to the next question. A wrong one gets its own reply, and the question again.

    The picture ends the first embed. The second has what a student needs beside the buttons.
    """
    number, lesson = turn.lesson, LESSONS[turn.lesson - 1]
    choice = None if turn.choice is None else lesson.questions[turn.question].choices[turn.choice]
    at = turn.question + bool(choice and choice.right)
    question = lesson.questions[at] if at < len(lesson.questions) else None
    colour = BLUE if choice is None else GREEN if choice.right else AMBER
    above = discord.Embed(title=f"Lesson {number}: {TITLES[number - 1]}", colour=colour)
    if question and (not at or lesson.repeats_its_intro):
        above.description = lesson.intro
    below, footer = discord.Embed(colour=colour), f"Lesson {number} of {len(LESSONS)}"
    if question:
        matrix = question.costs or lesson.costs
        costs = [("What each move costs", costs_text(Costs.parse(matrix)))] if matrix else []
        add_fields(below, [*costs, ("Your turn", question.text)])
        footer += f" · question {at + 1} of {len(lesson.questions)}"
        labels = (one.label for one in question.choices)
        buttons = [Button(label, Turn(number, at, pick), style=PRIMARY) for pick, label in enumerate(labels)]
    else:
        add_fields(below, [("To remember", lesson.closing), *[("Now you", lesson.homework)] * bool(lesson.homework)])
        buttons = list(lesson.onward)
    if choice:
        heading = f"{'Right' if choice.right else 'Not quite'}: {choice.label}"
        add_fields(above if choice.right else below, [(heading, choice.reply)])
    embeds, rows = [above, below.set_footer(text=footer)], [buttons, _navigation(number, at)]
    picture = question.picture if question else lesson.last_picture
    if isinstance(picture, str):
        arrows = Costs.parse(lesson.costs) if lesson.costs else None
        return pictured(embeds, rows, read_position(picture, lesson.discs), 3, name="The pegs", costs=arrows)
    return with_drawing(Card(embeds, rows, instead=("The picture", picture().alt)), picture())


def _navigation(number: int, question: int) -> list[Button]:
    buttons = []
    if question:
        buttons.append(Button("Back", Turn(number, question - 1)))
    elif number > 1:
        *earlier, last = LESSONS[number - 2].questions
        right = next(place for place, choice in enumerate(last.choices) if choice.right)
        buttons.append(Button("Back", Turn(number - 1, len(earlier), right)))  # the card that ends that lesson
    if number < len(LESSONS):
        is_finished = question == len(LESSONS[number - 1].questions)
        style = PRIMARY if is_finished else discord.ButtonStyle.secondary
        buttons.append(Button("Next lesson", Turn(number + 1), style=style))
    return buttons


@feature.command("learn", lesson="Where to start: 1 is the rules, 4 the code, 7 the detour, 8 costs, 11 a memo")
async def learn(interaction: Interaction, _services: Services, lesson: Range[int, 1, 12] = 1) -> None:
    """Twelve short lessons, from the rules to recursion and the table of costs."""
    await replies.send(interaction, card(Turn(lesson)), private=True)


@feature.on(OpenLesson, screened=False)
async def _open(interaction: Interaction, services: Services, trigger: OpenLesson) -> None:
    await learn(interaction, services, trigger.lesson)


@feature.on(Turn)
async def _turn(interaction: Interaction, _services: Services, trigger: Turn) -> None:
    await replies.update(interaction, card(trigger))
