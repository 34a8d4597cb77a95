"""The report on a season."""

from collections import Counter
from collections.abc import Iterable, Sequence

import discord

from bot.core.cards import BLUE, Attachment, Button, Card, add_fields, notice
from bot.core.text import clipped, escaped, listed
from bot.group.challenges.triggers import ListOpen
from bot.group.reports.chart import CHARTED
from bot.group.reports.rules import LATELY, Gone, SeasonReport, Stuck, Tally
from bot.tasks.course import TITLES
from bot.tasks.task import Kind
from solver.engine.verdict import Grade
from solver.model.amounts import counted
from solver.tutor.diagnosis.mistakes import MistakeKind

_KINDS = {
    Kind.shortest: "Finding the fewest moves",
    Kind.cheapest: "Finding the cheapest route",
    Kind.total: "Working out a total",
    Kind.predict: "Predicting a position",
}
_GRADES = {
    Grade.OVER_PAR: "reaches the goal, but not by a best route",
    Grade.UNFINISHED: "stops before the goal",
    Grade.ILLEGAL: "makes an illegal move",
    Grade.WRONG: "a wrong answer that I can't explain",
}
_OPEN = Button("Open challenges", ListOpen())


def card(report: SeasonReport, chart: bytes) -> Card:
    title, found = f"Report: {escaped(report.season)}" if report.season else "Report for this server", report.tallies
    if not found:
        return notice("The report covers closed challenges that someone tried. This season has none.", title, _OPEN)
    text = (
        f"{counted(len(found), 'closed challenge')} that someone tried. In the latest, {_named(found[-1].name)}, "
        f"{found[-1].solved:,} solved it of the {found[-1].tried:,} who tried."
    )
    if report.lately:
        names = ", ".join(_named(one.name) for one in report.lately)
        text += f"\nThe lists of members below are based on the latest ranked challenges: {names}."
    embed = discord.Embed(title=title, description=text, colour=BLUE).set_image(url="attachment://report.png")
    fields = {
        "Solve rate": "\n".join(filter(None, (_rate(kind, found) for kind in Kind))),
        "Commonest mistakes": _commonest(found) or "None that I could name.",
    }
    if report.lately:
        fields["Stuck: they tried those challenges, and solved none"] = _people(map(_stuck, report.stuck))
    if len(report.lately) == LATELY:
        fields["Stopped coming: they answered none of those challenges"] = _people(map(_gone, report.gone))
    add_fields(embed, fields.items())
    bars = [f"{clipped(one.name, 40)}: {one.solved} solved of {one.tried}" for one in found[-CHARTED:]]
    return Card([embed], [[_OPEN]], [Attachment("report.png", chart, listed(bars, 1000, "; "))])


def _people(lines: Iterable[str]) -> str:
    return listed(list(lines), 1000, "\n") or "Nobody."


def _named(challenge: str) -> str:
    return f"*{escaped(clipped(challenge, 40))}*"


def _rate(kind: Kind, found: Sequence[Tally]) -> str:
    own = [one for one in found if one.kind is kind]
    tried, solved = sum(one.tried for one in own), sum(one.solved for one in own)
    return f"{_KINDS[kind]}: **{solved / tried:.0%}** ({solved:,} of {tried:,})" if tried else ""


def _commonest(found: Sequence[Tally]) -> str:
    mistakes = sum((Counter(one.mistakes) for one in found), Counter())
    return "\n".join(
        f"{count:,} × {bug.words}: `/hanoi learn lesson:{bug.lesson}`, {TITLES[bug.lesson - 1]}"
        for bug, count in ((MistakeKind(name), count) for name, count in mistakes.most_common(5))
    )


def _stuck(member: Stuck) -> str:
    trouble = " and ".join(MistakeKind(name).words for name in member.mistakes) or _GRADES[member.grade]
    return f"**{escaped(member.name)}**, on {_named(member.challenge)}: {trouble}"


def _gone(member: Gone) -> str:
    last = f", who last answered {_named(member.last_challenge)}" if member.last_challenge else ""
    return f"**{escaped(member.name)}**{last}"
