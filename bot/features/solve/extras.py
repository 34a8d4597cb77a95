"""The buttons that help to understand a solution: Why?, What if?, Calls and Share."""

from fractions import Fraction

from bot.core import replies
from bot.core.cards import BLUE, Button, Card
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import brief_count
from bot.errors import RefusalError
from bot.features.solve import calls
from bot.features.solve.calls import ShareCalls, Stack, StackGoTo, StackJump
from bot.puzzles import explaining, options, sharing, statement
from bot.puzzles.preparing import question_in
from bot.puzzles.sharing import Share
from bot.puzzles.totals import ranges_of
from bot.puzzles.triggers import Calls, Edit, ShareWhy, WhatIf, Why, WhyPage
from solver.engine.ranges import CostRange, has_ranges
from solver.limits import MAX_RANGE_DISCS
from solver.model.amounts import grouped, unscale
from solver.model.position import PAIRS, arrow

feature = Feature()
_QUICK_DISCS = 10  # up to here it takes a few milliseconds, and needs no worker


@feature.on(Why)
async def _why(interaction: Interaction, services: Services, _trigger: Why) -> None:
    question = question_in(interaction)
    await replies.send(interaction, await explaining.card(interaction, services, question), private=True)


@feature.on(WhyPage)
async def _why_page(interaction: Interaction, services: Services, trigger: WhyPage) -> None:
    question = question_in(interaction)
    await interaction.response.defer()
    await replies.update(interaction, await explaining.card(interaction, services, question, trigger.page))


@feature.on(WhatIf)
async def _what_if(interaction: Interaction, services: Services, _trigger: WhatIf) -> None:
    question = question_in(interaction)
    puzzle = question.puzzle
    if not has_ranges(puzzle):
        raise RefusalError(f"**What if?** is offered only for three pegs, and up to {MAX_RANGE_DISCS} discs.")
    is_quick = puzzle.discs <= _QUICK_DISCS
    found = ranges_of(puzzle) if is_quick else await services.worker.run(interaction, ranges_of, puzzle)
    cells = puzzle.costs.cells()
    lines = [
        _range(arrow(source, target), cells[source][target], cost_range)
        for (source, target), cost_range in zip(PAIRS, found.values(), strict=True)
    ]
    text = "\n\n".join(["Change one cost, and keep the other five.", *lines])
    embed = statement.embed("What if a cost changes?", text, BLUE, question)
    await replies.send(interaction, Card([embed], [[Button("Edit", Edit())]]), private=True)


@feature.on(Calls)
async def _calls(interaction: Interaction, services: Services, trigger: Calls) -> None:
    question = question_in(interaction)
    await replies.send(interaction, calls.card(question, trigger.move), private=True)


@feature.on(Stack)
async def _step(interaction: Interaction, services: Services, trigger: Stack) -> None:
    await replies.update(interaction, calls.card(question_in(interaction), trigger.move))


@feature.on(StackJump)
async def _jump(interaction: Interaction, _services: Services, _trigger: StackJump) -> None:
    await interaction.response.send_modal(options.move_modal(StackGoTo(), question_in(interaction)))


@feature.on(StackGoTo)
async def _goto(interaction: Interaction, services: Services, trigger: StackGoTo) -> None:
    question = question_in(interaction)
    async with services.amendments.of(interaction, trigger.message_id) as amendment:
        move = options.submitted_move(interaction, StackGoTo(amendment.message_id), question)
        await amendment.show(calls.card(question, move))


@feature.on(Share)
async def _share(interaction: Interaction, services: Services, trigger: Share) -> None:
    card = sharing.copy(replies.source(interaction).embeds[0], trigger)
    await services.shares.post(interaction, sharing.signed(card, interaction.user.display_name))


@feature.on(ShareWhy)
async def _share_why(interaction: Interaction, services: Services, trigger: ShareWhy) -> None:
    question = question_in(interaction)
    await interaction.response.defer()  # on the button's own message: the copy can be public, and a failure private
    card = await explaining.card(interaction, services, question, trigger.page)
    card.embeds[0].set_footer(text=(card.embeds[0].footer.text or "").partition(" · ")[2])  # the copy has no pages
    await services.shares.post(interaction, sharing.signed(card, interaction.user.display_name))


@feature.on(ShareCalls)
async def _share_calls(interaction: Interaction, services: Services, trigger: ShareCalls) -> None:
    card = calls.card(question_in(interaction), trigger.move)
    await services.shares.post(interaction, sharing.signed(card, interaction.user.display_name))


def _range(move: str, cost: str, found: CostRange) -> str:
    """Say how often a move is used, and at which costs of it another route would be cheaper."""
    used = {0: "is not used", 1: "is used once"}.get(found.uses) or f"is used {brief_count(found.uses, 'time')}"
    fact = f"**{move}** is forbidden." if cost == "x" else f"**{move}** costs {cost} and {used}."
    if found.low is None:
        return f"{fact} If it is allowed at any cost, another route is cheaper: a disc of weight 0 makes it for free."
    limits = []
    if found.low > 0:
        limits.append(f"below {_number(found.low)}")
    if found.high is not None:
        limits.append(f"above {_number(found.high)}")
    if not limits:
        return f"{fact} At any cost, this route stays a cheapest one."
    return f"{fact} {' or '.join(limits).capitalize()}, another route is cheaper."


def _number(value: Fraction) -> str:
    """Write a fraction as a decimal, if six places are enough.

    >>> _number(Fraction(7, 2)), _number(Fraction(10, 3))
    ('3.5', '10/3 (about 3.333)')
    """
    if (scaled := value * 10**6).denominator == 1:
        return grouped(unscale(int(scaled), 6))
    return f"{value} (about {float(value):.4g})"
