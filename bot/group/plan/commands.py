"""`/hanoi-admin plan`, and Add to plan."""

import discord
from discord.utils import format_dt

from bot.core import downloads, forms, replies
from bot.core.cards import PRIMARY, Attachment, Button, Card, notice, with_files
from bot.core.channels import require_can_post
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import is_visible
from bot.errors import RefusalError
from bot.group.challenges import generating
from bot.group.challenges.triggers import AddToPlan
from bot.group.plan import cards, store
from bot.group.plan.plan_file import Sheet, course, read_row, read_sheet, write_plan
from bot.group.plan.rules import PlannedTerm, PlanRow, each_puzzle_once, index_of
from bot.group.plan.triggers import (
    AddCourse,
    AddFile,
    ExportPlan,
    MoveInPlan,
    PlanPage,
    PostNow,
    Remove,
    ReplacePlan,
    Retitle,
    Retitled,
    Suggest,
    Take,
    View,
)
from bot.group.schedule.organisers import reply_to_organiser
from bot.group.schedule.setting import channel_here, require_permissions
from bot.puzzles.preparing import prepare, question_in
from bot.tasks.generator import Wanted, new_seed
from bot.tasks.task import Task
from solver.model.amounts import counted

feature = Feature(screened=False)

_LAST_PAGE = 99  # past the end of any plan, which `cards.listing` takes as its last page


@feature.admin_command("plan", file="A CSV file of puzzles to add, such as the one that Export gives")
async def show(interaction: Interaction, services: Services, file: discord.Attachment | None = None) -> None:
    """See and change the puzzles that the coming days will get."""
    await replies.defer(interaction)
    if file:
        card = await _import(interaction, services, file)
    else:
        card = cards.listing(await _plan(interaction, services), 0)
    await reply_to_organiser(interaction, services, card)


async def _import(interaction: Interaction, services: Services, file: discord.Attachment) -> Card:
    """Add a file's puzzles to the plan, or ask first if their words may be garbled."""
    if file.size > downloads.MAX_BYTES:
        raise RefusalError("That file is over the limit of 1 MB, which is far more than a plan needs.")
    content = await downloads.read(interaction, services, file, "Save it as CSV, and send that.")
    sheet = await services.worker.run(interaction, read_sheet, content.text)
    rows = await _rows(interaction, services, sheet)
    ignored = cards.unused_columns(sheet.ignored) + cards.merged_rows(len(sheet.rows) - len(rows))
    doubt = cards.guessed_words(content.encoding, rows) if content.is_a_guess else ""

    import_id = new_seed()
    member = member_of(interaction)
    obstacle = await services.database.write(
        store.add_rows, member, rows, import_id, services.now(), ask_first=bool(doubt)
    )
    if obstacle and any(not row.was_posted for row in rows):  # as an edited export does
        text = (
            f"I have changed nothing yet, because {obstacle}. The file can take the plan's place.{ignored}\n\n{doubt}"
        )
        replace = Button("Replace the plan", ReplacePlan(import_id), style=PRIMARY)
        return notice(text.strip(), "Is this your edited plan?", replace)
    if obstacle:
        raise RefusalError(f"I added nothing, because {obstacle}.{ignored}\n\n{doubt}".strip())
    if doubt:
        return cards.confirming_words(import_id, f"I have added nothing yet.{ignored}\n\n{doubt}")
    return cards.listing(await _plan(interaction, services), 0, _added(len(rows)) + ignored)


def _added(count: int) -> str:
    return f"I added {counted(count, 'puzzle')} at the end. You score nothing on puzzles that you supply."


@feature.on(AddFile)
async def _add_file(interaction: Interaction, services: Services, trigger: AddFile) -> None:
    await interaction.response.defer()
    count = await services.database.write(store.add_import, member_of(interaction), trigger.import_id)
    await _show_plan(interaction, services, 0, _added(count))


async def _rows(interaction: Interaction, services: Services, sheet: Sheet) -> list[PlanRow]:
    """Read the puzzles of a sheet. Each is a job of its own, as each may need a search."""
    rows = [await services.worker.run(interaction, read_row, row.number, row.cells) for row in sheet.rows]
    return each_puzzle_once(rows)


@feature.on(AddCourse)
async def _add_course(interaction: Interaction, services: Services, _trigger: AddCourse) -> None:
    await interaction.response.defer()
    rows = await _rows(interaction, services, read_sheet(course()))
    added = await services.database.write(store.add_course, member_of(interaction), rows, services.now())
    await _show_plan(interaction, services, 0, f"I added {counted(added, 'exercise')} at the end, in teaching order.")


@feature.on(ReplacePlan)
async def _replace(interaction: Interaction, services: Services, trigger: ReplacePlan) -> None:
    await interaction.response.defer()
    member = member_of(interaction)
    import_id = trigger.import_id
    repeat = trigger.repeat
    if trigger.sure and await services.database.write(store.replace, member, import_id, trigger.shown, repeat=repeat):
        await _show_plan(interaction, services, 0, "I replaced the plan. You score nothing on the new puzzles.")
        return
    proposed = await services.database.write(store.replacement, member, import_id, repeat=repeat)
    await replies.update(
        interaction, cards.replacing(import_id, proposed, repeat=repeat, has_changed=bool(trigger.shown))
    )


async def _show_plan(interaction: Interaction, services: Services, page: int, news: str = "", *offers: Button) -> None:
    await replies.update(interaction, cards.listing(await _plan(interaction, services), page, news, *offers))


@feature.on(ExportPlan)
async def _export(interaction: Interaction, services: Services, _trigger: ExportPlan) -> None:
    await replies.defer(interaction)
    puzzles = await services.database.read(store.whole_term, member_of(interaction))
    text = (
        f"{counted(len(puzzles), 'puzzle')}, with those already posted marked so. "
        "Send such a file with `/hanoi-admin plan file:` to change this plan, or to use it in another server."
    )
    card = with_files(text, "The plan", Attachment("plan.csv", write_plan(puzzles)))
    await replies.send(interaction, card, private=True)


async def _plan(interaction: Interaction, services: Services) -> PlannedTerm:
    return await services.database.read(store.outlook, member_of(interaction))


@feature.on(PlanPage)
async def _list(interaction: Interaction, services: Services, trigger: PlanPage) -> None:
    await interaction.response.defer()
    await _show_plan(interaction, services, trigger.page)


@feature.on(AddToPlan)
async def _add_own(interaction: Interaction, services: Services, trigger: AddToPlan) -> None:
    await interaction.response.defer()
    await services.database.write(store.add_draft, member_of(interaction), trigger.key)
    news = "It is in the plan. It will be **ranked**, and open until the next scheduled puzzle."
    plan = await _plan(interaction, services)
    await replies.update(interaction, cards.listing(plan, index_of(trigger.key, plan.puzzles) // cards.PAGE, news))


@feature.on(PostNow)
async def _post_now(interaction: Interaction, services: Services, trigger: PostNow) -> None:
    """Send a planned puzzle to the schedule's channel, or with no schedule to this one."""
    member = member_of(interaction)
    await interaction.response.defer()
    schedule = (await _plan(interaction, services)).schedule
    if schedule:
        require_permissions(channel_here(interaction, schedule.channel_id))
    else:
        require_can_post(interaction)
    channel_id = schedule.channel_id if schedule else interaction.channel_id or 0
    sent = await services.database.write(store.post_now, member, trigger.key, channel_id, services.now())
    services.publisher.wake(member.guild_id)
    stakes = "ranked" if sent.ranked else "friendly, as this server has seen its solution"
    news = f"I am posting it in <#{channel_id}>. It is {stakes}, and closes {format_dt(sent.closes_at, 'R')}."
    await _show_plan(interaction, services, 0, news)


@feature.on(Suggest)
async def _suggest(interaction: Interaction, services: Services, trigger: Suggest) -> None:
    await interaction.response.defer()
    member = member_of(interaction)
    wanted = Wanted(trigger.kind, trigger.difficulty)
    generated = await generating.write(services.database, store.suggest, member, wanted, services.now())
    await replies.update(interaction, cards.suggestion(generated.task, trigger.difficulty, generated.seed))


@feature.on(Take)
async def _take(interaction: Interaction, services: Services, trigger: Take) -> None:
    member = member_of(interaction)
    task = Task(trigger.kind, question_in(interaction).puzzle, trigger.step)
    await interaction.response.defer()
    await services.database.write(store.add_generated, member, task, trigger.difficulty, trigger.seed, services.now())
    await _show_plan(interaction, services, _LAST_PAGE)


@feature.on(View)
async def _view(interaction: Interaction, services: Services, trigger: View) -> None:
    await interaction.response.defer()
    if trigger.answer:
        await services.database.write(store.reveal, member_of(interaction), trigger.key, services.now())
    await _show(interaction, services, trigger.key, answer=trigger.answer)


async def _show(interaction: Interaction, services: Services, key: int, *, answer: bool = False) -> None:
    plan = await _plan(interaction, services)
    index = index_of(key, plan.puzzles)
    if answer:
        await prepare(interaction, services, plan.puzzles[index].task.puzzle)
    await replies.update(interaction, cards.entry(plan, index, answer=answer))


@feature.on(MoveInPlan)
async def _move(interaction: Interaction, services: Services, trigger: MoveInPlan) -> None:
    await interaction.response.defer()
    await services.database.write(store.move, member_of(interaction), trigger.key, trigger.index)
    await _show(interaction, services, trigger.key)


@feature.on(Retitle)
async def _retitle(interaction: Interaction, services: Services, trigger: Retitle) -> None:
    database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
    puzzle = await database.write(store.get, member_of(interaction), trigger.key)
    await interaction.response.send_modal(forms.modal(forms.form(Retitled(trigger.key), title=puzzle.title)))


@feature.on(Retitled)
async def _retitled(interaction: Interaction, services: Services, trigger: Retitled) -> None:
    member = member_of(interaction)
    title = (forms.submitted(interaction, trigger).get("title") or "").strip()
    await interaction.response.defer()
    await services.database.write(store.retitle, member, trigger.key, title if is_visible(title) else None)
    await _show(interaction, services, trigger.key)


@feature.on(Remove)
async def _remove(interaction: Interaction, services: Services, trigger: Remove) -> None:
    await interaction.response.defer()
    index = await services.database.write(store.remove, member_of(interaction), trigger.key, services.now())
    undo = Button("Undo", AddToPlan(trigger.key))
    await _show_plan(interaction, services, index // cards.PAGE, f"I removed number {index + 1}.", undo)
