"""`/hanoi debug`: a few inputs that lead to a program's bug, and the test files."""

import zlib
from dataclasses import replace

import discord

from bot.core import forms, replies
from bot.core.cards import GREEN, PRIMARY, RED, Attachment, Button, Card, notice, with_files
from bot.core.feature import Feature
from bot.core.forms import Form
from bot.core.older_messages import OlderMessageError
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import block, brief, escaped
from bot.features.debug.rules import (
    AFTER_THE_WRONG_PEG,
    FIRST,
    FORMER_SMALL_TOTALS,
    ODD_SIZE,
    SMALL_TOTALS,
    STAGES,
    mark_totals,
    zipped_tests,
)
from bot.puzzles import findings
from bot.submissions import marking, verdict_cards
from bot.submissions.triggers import Debug, Paste, Pasted, TestFiles
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from solver.errors import CrashError, LoneNumberError
from solver.model.amounts import counted
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.notation.text import quoted
from solver.tutor.cases import PROBE, Assignment, Exercise
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.diagnosis.parts import part_to_look_at, worked_out
from solver.tutor.grading import LOOP_RULE, ends_in_turn

feature = Feature()


@feature.command("debug", task="What your program prints: the moves, the minimum cost, or the count of moves")
async def debug(interaction: Interaction, _services: Services, task: Exercise) -> None:
    """Find the bug in your program, from what it prints for a few inputs."""
    await replies.send(interaction, _asking(task, FIRST, "Debug your program"), private=True)


@feature.on(Debug)
async def _start(interaction: Interaction, services: Services, trigger: Debug) -> None:
    await debug(interaction, services, trigger.exercise)


def _asking(exercise: Exercise, stage: int, title: str, goal: int | None = None) -> Card:
    """Build the request to run the program on the inputs of one stage."""
    puzzles = STAGES[exercise][stage].puzzles
    text = STAGES[exercise][stage].text
    inputs = "\n".join(block(exercise.input(puzzle).strip()) for puzzle in puzzles)
    then = "all that it printed" if len(puzzles) == 1 else f"the {len(puzzles)} totals in this order, one on each line"
    paste = Button("Paste output", Paste(exercise, stage, goal), style=PRIMARY)
    return notice(f"{text}\n{inputs}\nThen paste {then}.", title, paste, Button("Test files", TestFiles(exercise)))


def _check_stage(exercise: Exercise, stage: int) -> None:
    if stage not in STAGES[exercise]:
        raise OlderMessageError(["debug"])


@feature.on(Paste)
async def _paste(interaction: Interaction, _services: Services, trigger: Paste) -> None:
    _check_stage(trigger.exercise, trigger.stage)
    pasted = Pasted(trigger.exercise, trigger.stage, trigger.goal)
    await interaction.response.send_modal(forms.modal(forms.form(pasted)))


@feature.on(Pasted)
async def _pasted(interaction: Interaction, services: Services, trigger: Pasted) -> None:
    _check_stage(trigger.exercise, trigger.stage)
    file = forms.uploaded(interaction)
    puzzles = STAGES[trigger.exercise][trigger.stage].puzzles
    typed = await marking.output_of(interaction, services, forms.submitted(interaction, trigger), file)
    if not await marking.reviewed_instead(interaction, services, typed.values["moves"], file, read_puzzle(3)):
        try:
            mark = _moves if trigger.exercise is Exercise.moves else _totals
            card = await mark(interaction, services, trigger, typed, puzzles)
        except CrashError as error:
            raise verdict_cards.crash_refusal(error) from None
        await replies.send(interaction, card, private=True)


async def _moves(
    interaction: Interaction, services: Services, pasted: Pasted, typed: Form, puzzles: list[Puzzle]
) -> Card:
    try:
        marked = await marking.moves(interaction, services, typed, puzzles[0])
    except LoneNumberError:  # the program prints only the count
        total = await marking.total(interaction, services, typed.values["moves"], puzzles[0])
        return _asking(Exercise.count, FIRST, "Correct so far") if total.correct else verdict_cards.total(total, typed)
    if marked.verdict.grade is Grade.CORRECT and not marked.reading.crash:
        _, spare, goal = marked.reading.names
        if marked.reading.matched and pasted.goal == _checksum(spare):
            return _ends_on_two_pegs(even=spare, odd=goal)
        if pasted.stage != AFTER_THE_WRONG_PEG:
            return _onward(pasted, _checksum(goal) if marked.reading.matched else None)
        return notice(ends_in_turn("odd", "even", "B"), "Right for odd sizes only")
    if marked.verdict.flawless_to is not None and pasted.stage == ODD_SIZE:
        return notice(ends_in_turn("even", "odd", "B"), "Right for even sizes only")
    card = verdict_cards.moves(marked, typed)
    if marked.verdict.flawless_to is None or pasted.stage != FIRST:
        return replace(card, rows=[*card.rows, [Button("Test files", TestFiles(pasted.exercise))]])
    return _followed_by(card, _asking(pasted.exercise, AFTER_THE_WRONG_PEG, "One more run"))


def _checksum(name: str) -> int:
    """Shorten a peg's name, which may be of any length, to fit a button's id."""
    return zlib.crc32(name.encode(errors="replace"))


def _ends_on_two_pegs(*, even: str, odd: str) -> Card:
    """Say that two sizes end on different pegs. The names do not say which is the goal, so neither is called wrong."""
    ends = f"With 4 discs the tower ends on {escaped(quoted(even))}, and with 3 discs on {escaped(quoted(odd))}."
    text = f"{ends} It must end on the same peg for every size. {LOOP_RULE}"
    return notice(text, "The tower ends on two different pegs")


async def _totals(
    interaction: Interaction, services: Services, pasted: Pasted, typed: Form, puzzles: list[Puzzle]
) -> Card:
    wrong, diagnosis = await services.worker.run(interaction, mark_totals, typed.values["moves"], puzzles)
    is_priced = pasted.exercise is Exercise.cost
    if not wrong:
        if is_priced and pasted.stage in (SMALL_TOTALS, FORMER_SMALL_TOTALS):
            smallest = "Those are right, so 4 discs is the smallest input that fails."
            return _wrong_total([smallest, *_working(PROBE)], typed)
        return _onward(pasted)
    puzzle, total = wrong
    given = counted(puzzle.discs, "disc") + (f" and the costs `{puzzle.costs}`" if is_priced else "")
    lines = [f"For {given} your program printed **{brief(total.value)}**, and not {brief(plan_for(puzzle).cost)}."]
    if is_priced and pasted.stage == FIRST:
        card = _wrong_total(lines, typed, diagnosis if diagnosis.explanations else None)
        return _followed_by(card, _asking(pasted.exercise, SMALL_TOTALS, "Find the part that fails"))
    if is_priced and diagnosis.likeliest != [MistakeKind.MEMO_KEY]:  # with such a key, every term may be right
        lines += _working(puzzle)
    return _wrong_total(lines, typed, diagnosis)


def _working(puzzle: Puzzle) -> list[str]:
    return [*worked_out(puzzle), f"**{part_to_look_at(puzzle)}**"]


def _wrong_total(lines: list[str], typed: Form, diagnosis: Diagnosis | None = None) -> Card:
    embed = discord.Embed(title="Wrong", description="\n".join(lines), colour=RED)
    if diagnosis and diagnosis.explanations:
        findings.write(embed, diagnosis)
    card = forms.fixable(embed, typed)
    return replace(card, rows=[*card.rows, findings.lessons(diagnosis.mistakes if diagnosis else ())])


def _followed_by(card: Card, asking: Card) -> Card:
    return replace(card, embeds=[*card.embeds, *asking.embeds], rows=[*asking.rows, *card.rows])


def _onward(pasted: Pasted, goal: int | None = None) -> Card:
    """Ask for the next stage after a right answer, or say that the program has passed."""
    stage = STAGES[pasted.exercise][pasted.stage].next
    if stage is not None:
        return _asking(pasted.exercise, stage, "Correct so far", goal)
    text = "Your program is right on every input that I asked for, with odd and even sizes. **Test files** has more."
    embed = discord.Embed(title="Correct", description=text, colour=GREEN)
    return Card([embed], [[Button("Test files", TestFiles(pasted.exercise))]])


@feature.on(TestFiles)
async def _test_files(interaction: Interaction, services: Services, trigger: TestFiles) -> None:
    data = await services.worker.run(interaction, zipped_tests, trigger.exercise)
    file = Attachment(f"hanoi-{trigger.exercise}-tests.zip", data)
    text = (
        f"{len(Assignment(trigger.exercise).cases)} tests, from one disc up. "
        "Every mistake that I know fails at least one. "
        f"Run them with `oj test`, or with `hanoi judge {trigger.exercise} -- ./program`, which names the mistake too."
    )
    await replies.send(interaction, with_files(text, "Test files", file), private=True)
