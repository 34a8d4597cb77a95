"""The message that Why? gives."""

import discord

from bot.core.cards import BLUE, Button, Card, add_fields, pager
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import TITLE_ROOM, brief, brief_count
from bot.puzzles import statement
from bot.puzzles.drawing.picture import with_drawing
from bot.puzzles.statement import Question
from bot.puzzles.triggers import ShareWhy, WhyPage, WhyTable
from bot.puzzles.why import Explanation, explain, explain_cost


async def card(interaction: Interaction, services: Services, question: Question, page: int = 0) -> Card:
    explainer = explain_cost if question.priced else explain
    return laid_out(question, await services.worker.run(interaction, explainer, question.puzzle, page))


def laid_out(question: Question, explanation: Explanation) -> Card:
    answer, page, number, count = explanation
    total = brief(answer, TITLE_ROOM) if question.priced else brief_count(int(answer), "move", TITLE_ROOM)
    embed = discord.Embed(title=f"Why {total}? {page.title}".strip(), description=page.description, colour=BLUE)
    line = statement.for_a_footer(question)  # each page must hold the puzzle, but only the first needs to show it
    if is_stated := not number or line is None:
        fields = statement.fields(question)
        add_fields(embed, [*page.fields, *fields] if number else [*fields, *page.fields])
    else:
        add_fields(embed, page.fields)
    embed.set_footer(text=f"Page {number + 1} of {count}" + ("" if is_stated else f" · {line}"))
    actions = [Button("Whole table", WhyTable()), Button("Share", ShareWhy(number))]
    return with_drawing(Card([embed], [pager(WhyPage, number, count), actions]), page.drawing)
