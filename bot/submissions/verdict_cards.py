"""Verdicts on moves and totals, each with its diagnosis."""

from dataclasses import replace

import discord

from bot.core.cards import AMBER, GREEN, RED, Button, Card
from bot.core.forms import Form, fixable
from bot.core.problems import OfferError
from bot.core.text import PHONE_COLUMNS, as_code, block, brief, escaped, wrapped
from bot.puzzles import findings, sharing, statement
from bot.puzzles.drawing.picture import pictured
from bot.puzzles.statement import Question
from bot.submissions.jobs import MarkedMoves, MarkedTotal
from bot.submissions.review_cards import REVIEW_MY_CODE
from bot.submissions.triggers import MOVES_BOX, MarkForGoal, Reveal
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, Verdict
from solver.errors import CrashError
from solver.model.codec import as_typed
from solver.model.puzzle import Puzzle
from solver.tutor.output.moves.symbols import prepared

CUT_OFF = (
    f"Your text fills the box of {MOVES_BOX.limit:,} characters, so it was probably cut off. "
    "Send the whole output with the `file` option of `/hanoi check`."
)
_TRY_REVIEW = "If your program is recursive or in Python, **Review my code** can find the line."
_COLOURS = {Grade.CORRECT: GREEN, Grade.OVER_PAR: AMBER, Grade.UNFINISHED: AMBER, Grade.ILLEGAL: RED}


def moves(marked: MarkedMoves, typed: Form, note: str = "") -> Card:
    cut_off = CUT_OFF if MOVES_BOX.is_filled_by(marked.text) and marked.verdict.grade is not Grade.CORRECT else ""
    crash = marked.reading.crash
    if not crash:
        return _verdict(marked, typed, note, cut_off)
    card = _verdict(marked, typed, f"{crash} I checked the moves before the crash. {_TRY_REVIEW}", note, cut_off)
    return replace(card, rows=[*card.rows, [REVIEW_MY_CODE]])


def crash_refusal(error: CrashError) -> OfferError:
    return OfferError(f"{error} {_TRY_REVIEW}", [[REVIEW_MY_CODE]])


def _verdict(marked: MarkedMoves, typed: Form, *notes: str) -> Card:
    verdict = marked.verdict
    lines = verdict.details
    stuck = verdict.grade in (Grade.ILLEGAL, Grade.UNFINISHED)
    if stuck:
        when = "Just before it" if verdict.grade is Grade.ILLEGAL else "Now"
        lines.append(f"{when}: {statement.in_words(verdict.position)}")
    lines += (escaped(marked.reading.note), *notes, _around_the_fault(marked))
    text = "\n".join(filter(None, lines))
    if verdict.grade is Grade.CORRECT:
        return _right(verdict.headline, text, verdict.puzzle)
    embed = discord.Embed(title=verdict.headline, description=text, colour=_COLOURS[verdict.grade])
    findings.write(embed, marked.diagnosis)
    regoal = []
    if verdict.flawless_to is not None:
        regoal.append(Button(f"Mark it with goal {verdict.position}", MarkForGoal(verdict.flawless_to)))
    card = _fixable(embed, typed, verdict.puzzle)
    share = sharing.button(verdict.puzzle, verdict.position if stuck else None)
    rows = [[*regoal, *card.rows[0], share], findings.lessons(marked.diagnosis.mistakes)]
    return pictured(card.embeds, rows, verdict.position, verdict.puzzle.pegs) if stuck else replace(card, rows=rows)


def optimal(puzzle: Puzzle) -> Card:
    """Build the verdict for moves that are already known to be a best route for this puzzle."""
    plan = plan_for(puzzle)
    verdict = Verdict(puzzle, Grade.CORRECT, plan.length, plan.route.cost, plan.route.cost, puzzle.goal)
    return _right(verdict.headline, "\n".join(verdict.details), puzzle)


def _right(title: str, text: str, puzzle: Puzzle) -> Card:
    return Card([statement.embed(title, text, GREEN, puzzle)], [[sharing.button(puzzle)]])


def _around_the_fault(marked: MarkedMoves) -> str:
    """Return the lines of the faulty move and its neighbours, if the moves have a line each."""
    verdict = marked.verdict
    if verdict.grade is Grade.ILLEGAL:
        moves_before = verdict.moves
    elif verdict.slip:
        moves_before = verdict.slip.number - 1
    else:
        return ""
    near = marked.reading.lines[max(0, moves_before - 2) : moves_before + 2]
    if len(near) < 2 or len(set(near)) < len(near):
        return ""
    faulty = marked.reading.lines[moves_before]
    output = prepared(marked.text).split("\n")
    shown = []
    for number in near:
        marker = "▸" if number == faulty else " "
        beginning = " ".join(output[number - 1].split())[: 2 * PHONE_COLUMNS]
        shown.append(f"{marker} {beginning}")
    excerpt = "\n".join(shown)
    return f"Line {faulty:,} of your output:\n{block(wrapped(as_code(excerpt)))}"


def total(marked: MarkedTotal, typed: Form) -> Card:
    """Build the verdict on a total. The right value stays behind a button, so that a student can try again first."""
    what = "minimum cost" if marked.puzzle.is_priced else "least number of moves"
    said = f"**{brief(marked.total.value, 200)}** is {'' if marked.correct else 'not '}the {what}."
    if marked.correct:
        return _right("Correct", said, marked.puzzle)
    embed = discord.Embed(title="Wrong", description=said, colour=RED)
    findings.write(embed, marked.diagnosis)
    card = _fixable(embed, typed, marked.puzzle)
    buttons = [*card.rows[0], Button("Show the answer", Reveal()), sharing.button(marked.puzzle)]
    return replace(card, rows=[buttons, findings.lessons(marked.diagnosis.mistakes)])


def _fixable(embed: discord.Embed, typed: Form, puzzle: Puzzle) -> Card:
    answer = {key: text for key, text in typed.values.items() if key not in as_typed(puzzle)}
    return fixable(embed, replace(typed, values=answer, context=statement.fields(Question.about(puzzle))))
