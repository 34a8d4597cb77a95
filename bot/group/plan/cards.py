"""The plan as an organiser sees it: the list, one puzzle of it, and a generated one on offer."""

from collections.abc import Sequence

import discord
from discord.utils import format_dt

from bot.core.cards import BLUE, DANGER, PRIMARY, Button, Card, notice, page_count, pager
from bot.core.text import escaped, listed
from bot.group.challenges.cards import own_words
from bot.group.challenges.planned import PlannedPuzzle, Repeat
from bot.group.challenges.triggers import ListOpen
from bot.group.plan.rules import MAX_PLANNED, PlannedTerm, PlanRow, Replacement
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
    Suggest,
    Take,
    View,
)
from bot.group.schedule.cards import in_words
from bot.puzzles import statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.tasks.kinds import KINDS
from bot.tasks.task import Difficulty, Kind, Task
from solver.model.amounts import counted
from solver.notation.text import quoted

PAGE = 10
_SHOWN_TEXT = 100  # characters from a puzzle's text, where its encoding was guessed


def listing(plan: PlannedTerm, page: int, news: str = "", *offers: Button) -> Card:
    """Show a page of the plan. `news` says what has just changed, and `offers` are buttons that go with it."""
    pages = page_count(len(plan.puzzles), PAGE)
    page = min(page, pages - 1)
    shown = list(enumerate(plan.puzzles))[page * PAGE : (page + 1) * PAGE]
    lines = [f"`{index + 1}` {_with_size(puzzle)} · {_day(plan, index)}" for index, puzzle in shown]
    empty = (
        "Nothing is planned. **Add the course** gives you a ready set of exercises. "
        "For a puzzle of your own, use `/hanoi challenge` and press **Add to plan**."
    )
    after = "After these, each day gets a generated puzzle."
    if len(plan.slots) < len(plan.puzzles):
        after = "A puzzle with no day waits until `/hanoi-admin daily` gives it one."
    if page < pages - 1:
        after = f"{counted(len(plan.puzzles) - (page + 1) * PAGE, 'more puzzle')} to follow."
    heading = f"{in_words(plan.schedule)} Each is ranked, and open until the next." if plan.schedule else ""
    parts = [news, heading, "\n".join(lines), after if lines else empty]
    embed = discord.Embed(title="The plan", description="\n\n".join(filter(None, parts)), colour=BLUE)
    embed.set_footer(text=f"{len(plan.puzzles)} of {MAX_PLANNED} places. Members cannot see these.")
    views = [Button(f"View {index + 1}", View(puzzle.id)) for index, puzzle in shown]
    adding = Button("Add a generated one", Suggest(Kind.in_turn(len(plan.puzzles)), Difficulty.medium), style=PRIMARY)
    others = [Button("Add the course", AddCourse()), adding, Button("Export", ExportPlan())]
    last_row = [*offers, Button("Open challenges", ListOpen())]
    return Card([embed], [views[:5], views[5:], pager(PlanPage, page, pages), others, last_row])


def unused_columns(headings: Sequence[str]) -> str:
    """Return a sentence to follow another, which names the columns of a file that were not read."""
    if not headings:
        return ""
    names = listed([escaped(quoted(heading)) for heading in headings], 300, ", ")
    return f" I do not use {'these columns' if len(headings) > 1 else 'this column'}: {names}."


def merged_rows(count: int) -> str:
    """Return a sentence to follow another, which counts the posted rows whose puzzle another row has too."""
    if not count:
        return ""
    return f" I left out {counted(count, 'posted row')} whose puzzle is in the file again."


def guessed_words(encoding: str, rows: Sequence[PlanRow]) -> str:
    """Name a guessed encoding, and show the words that depend on it. Return nothing if none do."""
    lines = []
    for row in rows:
        doubtful = [row.title] if row.title and not row.title.isascii() else []
        words_of_text = dict.fromkeys(word for word in (row.text or "").split() if not word.isascii())
        if words_of_text:
            doubtful.append(f"in its text: {' '.join(words_of_text)[:_SHOWN_TEXT]}")
        if doubtful:
            lines.append(f"- Row {row.number}: {escaped('; '.join(doubtful))}")
    if not lines:
        return ""
    guess = f"That file is not valid Unicode, so I had to guess its encoding. As **{encoding}**, it reads:"
    advice = "If a letter is wrong, save the file as **CSV UTF-8** and send it again."
    return "\n".join([guess, listed(lines, 2500, "\n"), "", advice])


def confirming_words(import_id: int, text: str) -> Card:
    """Ask whether the words of a file were read rightly."""
    confirm = Button("Add them", AddFile(import_id), style=PRIMARY)
    return notice(text, "Are these words right?", confirm, Button("Keep the plan", PlanPage(0, "P")))


def replacing(import_id: int, proposed: Replacement, *, repeat: bool, has_changed: bool) -> Card:
    """Say what replacing the plan would do, and ask. `has_changed` means that an earlier answer no longer holds."""
    parts = ["**The plan has changed since I asked, so I replaced nothing.**"] if has_changed else []
    parts.append(
        f"The plan will be {counted(len(proposed.arriving), 'puzzle')} from the file, with its order, titles and "
        "texts. Rows that are marked as posted are left out."
    )
    buttons = [
        Button(
            "Replace the plan", ReplacePlan(import_id, sure=True, repeat=repeat, shown=proposed.digest), style=DANGER
        )
    ]
    if proposed.posted:
        count = counted(len(proposed.posted), "puzzle")
        parts.append(f"I also leave out {count} that I have posted from the plan:\n{_bullets(proposed.posted)}")
        buttons.append(Button("Plan those again", ReplacePlan(import_id, repeat=True)))
    if going := proposed.going:
        parts.append(f"This removes {counted(len(going), 'puzzle')}:\n{_bullets(going)}")
    else:
        parts.append("No puzzle is removed.")
    return notice("\n\n".join(parts), "Replace the plan?", *buttons, Button("Keep the plan", PlanPage(0, "P")))


def _bullets(puzzles: Sequence[PlannedPuzzle]) -> str:
    return listed([f"- {_with_size(puzzle)}" for puzzle in puzzles], 1700, "\n")


def entry(plan: PlannedTerm, index: int, *, answer: bool = False) -> Card:
    """Show one puzzle of the plan, with the buttons that change it."""
    planned = plan.puzzles[index]
    task = planned.task
    key = planned.id
    text = f"Number {index + 1} of {len(plan.puzzles)} · {_day(plan, index)}\n"
    if answer:
        text += f"{KINDS[task.kind].with_route(task)}\nYou have seen the answer, so you score nothing on it."
    else:
        text += "Anyone who sees its answer scores nothing on it."
    is_first = index == 0
    is_last = index == len(plan.puzzles) - 1
    moving = [
        Button("To the top", MoveInPlan(key, 0, "T"), enabled=not is_first),
        Button("Earlier", MoveInPlan(key, max(0, index - 1), "E"), enabled=not is_first),
        Button("Later", MoveInPlan(key, index + 1, "L"), enabled=not is_last),
    ]
    changing = [
        Button("Post now", PostNow(key)),
        Button("Show answer", View(key, answer=True), enabled=not answer),
        Button("Retitle", Retitle(key)),
        Button("Remove", Remove(key), style=DANGER),
    ]
    back = Button("Back to the plan", PlanPage(index // PAGE, "P"))
    return _puzzle(_name(planned), task, text, [moving, changing, [back]], own_words(planned.text))


def suggestion(task: Task, difficulty: Difficulty, seed: int) -> Card:
    """Offer a generated puzzle for the plan."""
    kind = task.kind
    levels = list(Difficulty)
    other_kind = Kind.in_turn(list(Kind).index(kind) + 1)
    other_level = levels[(levels.index(difficulty) + 1) % len(levels)]
    add = Button("Add to plan", Take(kind, difficulty, task.step, seed), style=PRIMARY)
    change_kind = Button(f"Change kind to {other_kind}", Suggest(other_kind, difficulty))
    change_level = Button(f"Change level to {other_level}", Suggest(kind, other_level))
    back = Button("Back to the plan", PlanPage(0, "P"))
    rows = [[add, Button("Another", Suggest(kind, difficulty))], [change_kind, change_level], [back]]
    return _puzzle(f"{kind} · {difficulty}", task, "It is not in the plan yet.", rows)


def _puzzle(title: str, task: Task, text: str, rows: list[list[Button]], above: str = "") -> Card:
    embed = statement.embed(title, f"{above}{KINDS[task.kind].ask(task)}\n\n{text}", BLUE, task.puzzle)
    return with_puzzle([embed], rows, task.puzzle)


def _name(planned: PlannedPuzzle) -> str:
    terms = f"{planned.task.kind} · {planned.difficulty}"
    return f"{escaped(planned.title)}: {terms}" if planned.title else terms


def _with_size(planned: PlannedPuzzle) -> str:
    return f"{_name(planned)}, {counted(planned.task.puzzle.discs, 'disc')}"


def _day(plan: PlannedTerm, index: int) -> str:
    """Give a puzzle's day as the schedule's own zone has it, and warn if the server knows the puzzle."""
    repeat = plan.repeats.get(plan.puzzles[index].id)
    warning = ""
    if repeat is Repeat.SPOILED:
        warning = " · **friendly**, as its solution is posted before it"
    elif repeat is Repeat.SEEN_BEFORE_PLANNING:
        warning = " · **seen here before**"
    if index >= len(plan.slots) or not plan.schedule:
        return f"no day yet{warning}"
    slot = plan.slots[index]
    day = plan.schedule.timetable.today(slot)
    return f"{day:%A} {day.day} {day:%B} ({format_dt(slot, 'R')}){warning}"
