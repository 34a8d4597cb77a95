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
    title = f"Report: {escaped(report.season)}" if report.season else "Report for this server"
    found = report.tallies
    if not found:
        return notice("The report covers closed challenges that someone tried. This season has none.", title, _OPEN)
    latest = found[-1]
    text = (
        f"{counted(len(found), 'closed challenge')} that someone tried. In the latest, {_named(latest.name)}, "
        f"{latest.solved:,} solved it of the {latest.tried:,} who tried."
    )
    if report.lately:
        names = ", ".join(_named(tally.name) for tally in report.lately)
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
    bars = [f"{clipped(tally.name, 40)}: {tally.solved} solved of {tally.tried}" for tally in found[-CHARTED:]]
    return Card([embed], [[_OPEN]], [Attachment("report.png", chart, listed(bars, 1000, "; "))])


def _people(lines: Iterable[str]) -> str:
    return listed(list(lines), 1000, "\n") or "Nobody."


def _named(challenge: str) -> str:
    return f"*{escaped(clipped(challenge, 40))}*"


def _rate(kind: Kind, found: Sequence[Tally]) -> str:
    of_this_kind = [tally for tally in found if tally.kind is kind]
    tried = sum(tally.tried for tally in of_this_kind)
    solved = sum(tally.solved for tally in of_this_kind)
    return f"{_KINDS[kind]}: **{solved / tried:.0%}** ({solved:,} of {tried:,})" if tried else ""


def _commonest(found: Sequence[Tally]) -> str:
    """List the commonest mistakes, each with the lesson that teaches it."""
    counts: Counter[str] = Counter()
    for tally in found:
        counts.update(tally.mistakes)
    lines = []
    for name, count in counts.most_common(5):
        mistake = MistakeKind(name)
        lesson = f"`/hanoi learn lesson:{mistake.lesson}`, {TITLES[mistake.lesson - 1]}"
        lines.append(f"{count:,} × {mistake.words}: {lesson}")
    return "\n".join(lines)


def _stuck(member: Stuck) -> str:
    trouble = " and ".join(MistakeKind(name).words for name in member.mistakes) or _GRADES[member.grade]
    return f"**{escaped(member.name)}**, on {_named(member.challenge)}: {trouble}"


def _gone(member: Gone) -> str:
    last = f", who last answered {_named(member.last_challenge)}" if member.last_challenge else ""
    return f"**{escaped(member.name)}**{last}"
