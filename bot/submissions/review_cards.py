"""The review of a member's code, and the trace of its calls. The trace travels in the message."""

import json
from collections.abc import Sequence

import discord

from bot.core.cards import AMBER, BLUE, GREEN, GREY, PRIMARY, RED, Button, Card, page_count, pager
from bot.core.forms import Form, with_typed
from bot.core.stash import stash_url, stashed
from bot.core.text import PHONE_COLUMNS, as_code, block, clipped, escaped, listed, with_code, wrapped
from bot.errors import RefusalError
from bot.puzzles import findings
from bot.puzzles.sharing import Share
from bot.puzzles.triggers import PasteCode
from bot.submissions.triggers import Debug, OpenTrace, TracePage
from solver.tutor.review.result import Review, ReviewVerdict, TraceLine

REVIEW_MY_CODE = Button("Review my code", PasteCode())

_COLOURS = {
    ReviewVerdict.RIGHT: GREEN,
    ReviewVerdict.RECURSION_IS_RIGHT: GREEN,
    ReviewVerdict.WRONG: RED,
    ReviewVerdict.NOT_FOLLOWED: AMBER,
}
_TRACE_KEY = "trace"
_TRACE_LINES_A_PAGE = 12
_NO_PUZZLE = "code"  # in place of a puzzle's fingerprint: a review gives away no challenge


def review_card(review: Review, typed: Form) -> Card:
    parts = [with_code(clipped(str(finding), 400)) for finding in review.findings]
    if review.diff:  # its lines are never broken or cut, so that they can be copied
        parts.append(block(listed(list(map(as_code, review.diff)), 1500, "\n"), "diff"))
    parts += (with_code(clipped(note, 400)) for note in review.notes)
    buttons = [] if review.found_no_fault else [Button("Fix", typed.trigger.fix, style=PRIMARY)]
    if review.task:
        parts.append("That does not mean that it is wrong. **Debug** tests it from what it prints when you run it.")
        buttons.append(Button("Debug", Debug(review.task)))
    title = clipped(escaped(review.heading), 200)
    embed = discord.Embed(title=title, description=listed(parts, 3500, "\n"), colour=_COLOURS[review.verdict])
    embeds = [embed]
    if url := _trace_url(review.trace):
        embeds.append(discord.Embed(description="**Trace** shows its calls for three discs.", url=url, colour=GREY))
        buttons.append(Button("Trace", OpenTrace()))
    if not review.found_no_fault:
        embeds += with_typed(embed, typed)[1:]
    if review.verdict is not ReviewVerdict.NOT_FOLLOWED:
        buttons.append(Button("Share", Share(_NO_PUZZLE)))
    return Card(embeds, [buttons, findings.lessons(review.mistakes)])


def _trace_url(trace: Sequence[TraceLine]) -> str | None:
    return stash_url(_TRACE_KEY, json.dumps(trace, ensure_ascii=False)) if trace else None


def trace_card(embeds: Sequence[discord.Embed], page: int | None = None) -> Card:
    """Return the trace that these embeds carry. With no page, it opens at the first mistake."""
    if (text := stashed(embeds, _TRACE_KEY)) is None:
        raise RefusalError("That message no longer holds the trace. Send your code to `/hanoi review` again.")
    trace = [TraceLine(*line) for line in json.loads(text)]
    pages = page_count(len(trace), _TRACE_LINES_A_PAGE)
    fault_page = next((at // _TRACE_LINES_A_PAGE for at, line in enumerate(trace) if line.fault), None)
    page = max(0, min((fault_page or 0) if page is None else page, pages - 1))
    lines = trace[page * _TRACE_LINES_A_PAGE :][:_TRACE_LINES_A_PAGE]
    parts = ["**The calls for three discs**", block("\n".join(map(_trace_row, lines)))]
    parts += (f"◂ {with_code(line.fault)}" for line in lines if line.fault)
    embed = discord.Embed(description="\n".join(parts), url=_trace_url(trace), colour=BLUE)
    footer = ["A move is indented under the call that makes it", f"page {page + 1} of {pages}"]
    if fault_page not in (None, page):
        footer.append(f"the first mistake is on page {(fault_page or 0) + 1}")
    return Card([embed.set_footer(text=" · ".join(footer))], [pager(TracePage, page, pages)])


def _trace_row(line: TraceLine) -> str:
    """Write one line of a trace. A call that is too long for a phone loses the end of its function's name."""
    indent = "  " * min(line.depth, 4)
    text = as_code(line.text)
    if line.fault:
        text += " ◂"
    name, bracket, rest = text.partition("(")
    return wrapped(indent + clipped(name, max(2, PHONE_COLUMNS - 1 - len(indent + bracket + rest))) + bracket + rest)
