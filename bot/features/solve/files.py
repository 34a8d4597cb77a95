"""The buttons that make a file: Animate, Download and Whole table."""

from bot.core import replies
from bot.core.cards import BLUE, Attachment, Button, Card, with_files
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.puzzles import sharing, statement
from bot.puzzles.drawing.animation import gif
from bot.puzzles.preparing import prepare, question_in
from bot.puzzles.solution import first_move_of_page, listed_plan, page_size
from bot.puzzles.totals import MAX_BYTES, MAX_ROWS, moves_csv
from bot.puzzles.triggers import Animate, Download, WhyTable
from bot.puzzles.why.tables import whole_table_csv
from solver.model.amounts import counted

feature = Feature()

WHOLE = 127  # a solution of up to this many moves is animated whole


@feature.on(Animate)
async def _animate(interaction: Interaction, services: Services, trigger: Animate) -> None:
    question = question_in(interaction)
    if trigger.shared:
        await interaction.response.defer()  # on the button's own message: the file can be public, and a failure private
    await prepare(interaction, services, question.puzzle)
    plan = listed_plan(question)
    skip = 0
    count = plan.length
    span = "The whole solution"
    note = ""
    if plan.length > WHOLE:
        skip = first_move_of_page(question, trigger.page)
        count = min(page_size(question), plan.length - skip)
        span = f"Moves {skip + 1:,}–{skip + count:,}"
        note = f"Solutions of more than {WHOLE} moves are shown a page at a time."
    data = await services.worker.run(interaction, gif, question.puzzle, skip, count)
    embed = statement.embed(span, note, BLUE, question).set_image(url="attachment://hanoi.gif")
    file = Attachment("hanoi.gif", data, f"{span}, animated.")
    share = Button("Share", Animate(trigger.page, shared=True))
    card = Card([embed], [[share]], [file], files_are_the_point=True)
    if trigger.shared:
        await services.shares.post(interaction, sharing.signed(card, interaction.user.display_name))
    else:
        await replies.send(interaction, card, private=True)


@feature.on(Download)
async def _download(interaction: Interaction, services: Services, trigger: Download) -> None:
    question = question_in(interaction)
    await prepare(interaction, services, question.puzzle)
    plan = listed_plan(question)
    skip = 0 if plan.length <= MAX_ROWS else first_move_of_page(question, trigger.page)
    data, last = await services.worker.run(interaction, moves_csv, question.puzzle, question.priced, skip)
    if last - skip == plan.length:
        text = f"The whole solution: {counted(plan.length, 'move')}."
    else:
        text = (
            f"Only part of the solution, from this page on: moves {skip + 1:,} to {last:,} of {plan.length:,}. "
            f"A file holds up to {MAX_ROWS:,} rows and {MAX_BYTES // 10**6} MB."
        )
    await replies.send(interaction, with_files(text, None, Attachment("hanoi.csv", data)), private=True)


@feature.on(WhyTable)
async def _whole_table(interaction: Interaction, services: Services, _trigger: WhyTable) -> None:
    question = question_in(interaction)
    data = await services.worker.run(interaction, whole_table_csv, question.puzzle)
    text = "Every row of the table, with every digit. x means impossible."
    await replies.send(interaction, with_files(text, None, Attachment("table.csv", data)), private=True)
