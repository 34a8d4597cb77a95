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
from bot.features.learn.lessons import Choice, Lesson, Picture
from bot.puzzles.drawing.picture import pictured, with_drawing
from bot.puzzles.statement import costs_text
from bot.puzzles.triggers import LessonNumber, OpenLesson
from bot.tasks.course import TITLES
from solver import Costs
from solver.notation.positions import read_position

feature = Feature()
LESSONS = (*recursion.LESSONS, *costs.LESSONS, *memo.LESSONS)


class Turn(Trigger, name="learn"):
    """A lesson, from 1; a question of it, from 0, or a card after the questions; and the choice made there, if any."""

    lesson: LessonNumber
    question: int = 0
    choice: int | None = None

    def __post_init__(self) -> None:
        lesson = LESSONS[self.lesson - 1]
        choices = lesson.questions[self.question].choices if self.question < len(lesson.questions) else ()
        if self.question > lesson.last_place or (self.choice is not None and self.choice >= len(choices)):
            raise ValueError("the lesson has no such question or choice")


def card(turn: Turn) -> Card:
    """Build the card for a turn. A right choice moves on. A wrong one gets its own reply, and the question again."""
    number, place = turn.lesson, turn.question
    lesson = LESSONS[number - 1]
    choice = None if turn.choice is None else lesson.questions[place].choices[turn.choice]
    if choice and choice.right:
        if lesson.pauses and place + 1 < len(lesson.questions):
            return _pause(number, place, choice)
        place += 1
    if place < len(lesson.questions):
        return _question(number, place, choice)
    if place == len(lesson.questions):
        return _closing(number, choice)
    return _afterwards(number, place)


def _question(number: int, place: int, choice: Choice | None) -> Card:
    """Ask a question. The picture ends the first embed, and the second has what a student needs beside the buttons."""
    lesson = LESSONS[number - 1]
    question = lesson.questions[place]
    above = _heading(number, choice)
    if place == 0 or not lesson.pauses:
        above.description = lesson.intro
    below = discord.Embed(colour=above.colour).set_footer(text=_footer(number, place))
    if matrix := question.costs or lesson.costs:
        add_fields(below, [("What each move costs", costs_text(Costs.parse(matrix)))])
    add_fields(below, [("Your turn", question.text)])
    if choice and not choice.right:
        add_fields(below, [(f"Not quite: {choice.label}", choice.reply)])
    buttons = [
        Button(offered.label, Turn(number, place, pick), style=PRIMARY) for pick, offered in enumerate(question.choices)
    ]
    return _with_picture(lesson, question.picture, [above, below], [buttons, _navigation(number, place)])


def _pause(number: int, place: int, choice: Choice) -> Card:
    lesson = LESSONS[number - 1]
    embed = _heading(number, choice).set_footer(text=_footer(number, place))
    buttons = _back_and_continue(Turn(number, place), Turn(number, place + 1))
    return _with_picture(lesson, lesson.questions[place].picture, [embed], [buttons])


def _closing(number: int, choice: Choice | None) -> Card:
    lesson = LESSONS[number - 1]
    place = len(lesson.questions)
    above = _heading(number, choice)
    below = discord.Embed(colour=above.colour).set_footer(text=_footer(number, place))
    add_fields(below, [("To remember", lesson.closing)])
    return _with_picture(lesson, lesson.last_picture, [above, below], _ways_on(number, place))


def _afterwards(number: int, place: int) -> Card:
    lesson = LESSONS[number - 1]
    embed = _heading(number, None).set_footer(text=_footer(number, place))
    embed.description = lesson.afterwards[place - len(lesson.questions) - 1]
    return Card([embed], _ways_on(number, place))


def _heading(number: int, choice: Choice | None) -> discord.Embed:
    """Make a card's first embed, with the reply to the choice if that was right."""
    colour = BLUE if choice is None else GREEN if choice.right else AMBER
    embed = discord.Embed(title=f"Lesson {number}: {TITLES[number - 1]}", colour=colour)
    if choice and choice.right:
        add_fields(embed, [(f"Right: {choice.label}", choice.reply)])
    return embed


def _footer(number: int, place: int) -> str:
    questions = len(LESSONS[number - 1].questions)
    footer = f"Lesson {number} of {len(LESSONS)}"
    return f"{footer} · question {place + 1} of {questions}" if place < questions else footer


def _with_picture(lesson: Lesson, picture: Picture, embeds: list[discord.Embed], rows: list[list[Button]]) -> Card:
    if isinstance(picture, str):
        arrows = Costs.parse(lesson.costs) if lesson.costs else None
        return pictured(embeds, rows, read_position(picture, lesson.discs), 3, name="The pegs", costs=arrows)
    return with_drawing(Card(embeds, rows, instead=("The picture", picture().alt)), picture())


def _ways_on(number: int, place: int) -> list[list[Button]]:
    """Give the buttons of a card that follows the questions."""
    lesson = LESSONS[number - 1]
    if place == lesson.last_place:
        return [list(lesson.onward), _navigation(number, place)]
    return [_back_and_continue(Turn(number, place - 1), Turn(number, place + 1))]


def _back_and_continue(back: Turn, onward: Turn) -> list[Button]:
    return [Button("Back", back), Button("Continue", onward, style=PRIMARY)]


def _navigation(number: int, place: int) -> list[Button]:
    buttons = []
    if place:
        buttons.append(Button("Back", Turn(number, place - 1)))
    elif number > 1:
        buttons.append(Button("Back", Turn(number - 1, LESSONS[number - 2].last_place)))
    if number < len(LESSONS):
        is_finished = place == LESSONS[number - 1].last_place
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
