"""What the channel sees of a meeting, and a member's own results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, BLUE, GREEN, GREY, PRIMARY, Attachment, Button, Card, button_ids, notice, pager
from bot.core.text import clipped, escaped, listed
from bot.core.triggers import Trigger
from bot.group.challenges.cards import own_words, worked
from bot.group.challenges.round import Round
from bot.group.challenges.rules import State
from bot.group.challenges.triggers import Answer, Try
from bot.group.meetings import rules
from bot.group.meetings.lesson import Lesson, bars_of
from bot.group.meetings.rules import SCORING_RULE, Meeting, Person, Place, Played, Room, Screen, Stage, Topic
from bot.group.meetings.store.outbox import Live
from bot.group.meetings.store.results import Record
from bot.group.meetings.triggers import Finish, Join, MyResults, NextRound, RevealRound, Walk, WalkPage
from bot.puzzles import explaining, findings, statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.puzzles.statement import Question
from bot.puzzles.why import Explanation
from bot.tasks.feedback import Feedback
from bot.tasks.kinds import KINDS, has_board
from bot.tasks.marks import ATTEMPTS, shortened
from solver.engine.verdict import Grade
from solver.model.amounts import counted

_TOPICS = {
    Topic.moves: "The fewest moves, from a small tower to scattered starts",
    Topic.costs: "The lowest cost, from one disc to a small table",
    Topic.mixed: "From the fewest moves to the lowest cost",
    None: "The host's own puzzles",
}
_LEADERS = 5
_MEDALS = ("🥇", "🥈", "🥉")
_CHART = "answers.png"


def is_post(message: discord.Message, meeting: Meeting) -> bool:
    """Say whether a message is that of the meeting's present stage. Each has a button that no other has."""
    marks: dict[Stage, Trigger] = {
        Stage.LOBBY: Join(meeting.id),
        Stage.ROUND: RevealRound(meeting.id, meeting.round),
        Stage.REVEALED: Walk(meeting.id, meeting.round),
        Stage.ENDED: MyResults(meeting.id),
    }
    return marks[meeting.stage].custom_id in button_ids(message)


def lobby(meeting: Meeting, people: Sequence[Person]) -> Card:
    lines = [
        f"**{_TOPICS[meeting.topic]}.** {counted(meeting.rounds, 'round')} of {counted(meeting.minutes, 'minute')}.",
        SCORING_RULE,
        "Have paper ready, and press **Join**. The host presses **Start**.",
    ]
    embed = discord.Embed(title="A meeting is about to start", description="\n\n".join(lines), colour=BLUE)
    names = [escaped(person.name) for person in people if not person.hidden]
    if hidden := len(people) - len(names):
        names.append(counted(hidden, "hidden member"))
    embed.add_field(name=f"Joined: {len(people):,}", value=listed(names, 500, ", ") or "Nobody yet", inline=False)
    buttons = [
        Button("Join", Join(meeting.id), style=PRIMARY),
        Button("Start", NextRound(meeting.id, 0)),
        Button("Finish", Finish(meeting.id)),
    ]
    return Card([embed], [buttons])


def live_round(meeting: Meeting, live: Live) -> Card:
    """Show a round's puzzle, its deadline and its count. Once it is closed it has no buttons."""
    task = live.round.task
    is_closed = live.round.state is State.CLOSED
    deadline = live.round.closes_at
    when = "This round is over" if is_closed else f"Ends {format_dt(deadline, 'R')}, at {format_dt(deadline, 'T')}"
    count = f"**{live.progress.done:,} of {live.progress.taking_part:,} done**"
    text = f"{own_words(live.round.text)}{KINDS[task.kind].ask(task)}\n\n{when}\n{count}"
    embed = statement.embed(_title(meeting, live.number, live.round), text, GREY if is_closed else AMBER, task.puzzle)
    if is_closed:
        return with_puzzle([embed], [], task.puzzle)
    embed.set_footer(text=f"{ATTEMPTS} attempts each. If you are late, just answer.")
    buttons = [Button("Answer", Answer(live.round.id), style=PRIMARY)]
    if has_board(task):
        buttons.append(Button("Play", Try(live.round.id)))
    buttons.append(Button("Reveal", RevealRound(meeting.id, live.number)))
    return with_puzzle([embed], [buttons], task.puzzle)


def reveal(record: Record, room: Room, lesson: Lesson) -> Card:
    """Show the latest round's answer, how the room answered, the working, and the leaders."""
    meeting = record.meeting
    task = record.rounds[-1].task
    text = f"{KINDS[task.kind].reveal(task)}\n{_turnout(room)}"
    answer = discord.Embed(title=f"Round {meeting.round}: the answer", description=text, colour=GREEN)
    answer.set_image(url=f"attachment://{_CHART}")
    embeds = [answer]
    if room.commonest_wrong:
        lines = [
            f"{wrong.members} × `{shortened(wrong.answer, 60)}`\n{clipped(remark, 250)}"
            for wrong, remark in zip(room.commonest_wrong, lesson.remarks, strict=True)
        ]
        embeds.append(discord.Embed(title="Commonest wrong answers", description="\n".join(lines), colour=AMBER))
    embeds.append(_working(record.rounds[-1]))
    places = rules.leaders(rules.standings(record.people, record.played), _LEADERS)
    lines = [f"`{place.rank}` {_credit(place)}" for place in places]
    embeds.append(discord.Embed(title="Leaders", description="\n".join(lines) or "Nobody has points yet.", colour=BLUE))
    in_words = "\n".join(f"{bar.members} × {bar.label}" for bar in bars_of(room))
    chart = Attachment(_CHART, lesson.chart, f"First answers: {in_words}")
    buttons = [*_onward(meeting), Button("Why?", Walk(meeting.id, meeting.round))]
    return Card(embeds, [buttons], [chart], instead=("First answers", in_words))


def _working(finished: Round) -> discord.Embed:
    """Give the worked solution without its picture and its puzzle, which the round's own message has just above."""
    working = worked(finished.task).embeds[0]
    stating = {name for name, _ in statement.fields(Question.about(finished.task.puzzle))}
    embed = discord.Embed(title=working.title, description=working.description, colour=BLUE)
    for field in working.fields:
        if field.name not in stating:
            embed.add_field(name=field.name, value=field.value, inline=False)
    return embed.set_footer(text=working.footer.text)


def _turnout(room: Room) -> str:
    if not room.answered:
        return "Nobody who plays for points answered."
    solved = f"Solved by {room.solved:,} of the {room.answered:,} who answered"
    return f"{solved}, and by {room.right_at_once:,} at the first try." if room.solved else f"{solved}."


def _onward(meeting: Meeting) -> list[Button]:
    if not meeting.rounds_left:
        return [Button("Finish", Finish(meeting.id), style=PRIMARY)]
    return [
        Button("Next round", NextRound(meeting.id, meeting.round), style=PRIMARY),
        Button("Finish", Finish(meeting.id)),
    ]


def walk(meeting: Meeting, number: int, question: Question, explanation: Explanation, *, in_public: bool) -> Card:
    """Show a page of Why? for a round. In public it also has the buttons that go on, as the reveal is far above."""
    rows = [pager(partial(WalkPage, meeting.id, number), explanation.number, explanation.pages)]
    if in_public and meeting.screen == Screen(Stage.REVEALED, number):
        rows.append(_onward(meeting))
    return replace(explaining.laid_out(question, explanation), rows=rows)


def end(record: Record) -> Card:
    meeting = record.meeting
    places = rules.standings(record.people, record.played)
    podium = [f"{medal} {_credit(place)}" for medal, place in zip(_MEDALS, rules.leaders(places, 3), strict=False)]
    if not record.played:
        parts = ["No round was played."]
    else:
        turnout = f"{counted(len(places), 'member')} took part in {counted(len(record.played), 'round')}."
        parts = ["\n".join(podium) or "Nobody scored.", turnout, _hardest(record)]
    embed = discord.Embed(title="The meeting has ended", description="\n\n".join(filter(None, parts)), colour=GREEN)
    return Card([embed], [[Button("My results", MyResults(meeting.id), style=PRIMARY)]])


def _hardest(record: Record) -> str:
    hardest = rules.hardest(record.played, record.people)
    if not hardest:
        return ""
    *others, last = hardest
    if others:
        numbers = ", ".join(str(success.number) for success in others)
        return (
            f"The hardest were rounds {numbers} and {last.number}, each solved by {float(last.share):.0%} of the room."
        )
    title = record.rounds[last.number - 1].title
    named = f" ({escaped(title)})" if title else ""
    return f"The hardest was round {last.number}{named}, solved by {last.solved:,} of {last.present:,}."


def own_results(record: Record, user_id: int, advice: Mapping[int, Feedback]) -> Card:
    """Show a member each round. `advice` is on their first wrong answer, by the round's number."""
    person = next((person for person in record.people if person.user_id == user_id), None)
    if person is None:
        return notice("You did not take part in this meeting.", "Your results")
    places = rules.standings(record.people, record.played)
    place = next((place for place in places if place.person == person), None)
    if place is None:
        text = "You have no score, because you supplied the rounds or deleted your earlier answers."
    elif place.points:
        text = f"**{counted(place.points, 'point')}**, in place {place.rank:,} of {len(places):,}."
    else:
        text = "You have no points this time."
    embed = discord.Embed(title="Your results", description=text, colour=BLUE)
    for finished, played in zip(record.rounds, record.played, strict=True):
        lines = [_own_outcome(played, person), clipped(KINDS[finished.task.kind].reveal(finished.task), 100)]
        if played.number in advice:
            lines.append(clipped(advice[played.number].text, 220))
        embed.add_field(name=_title(record.meeting, played.number, finished), value="\n".join(lines), inline=False)
    why = [Button(f"Why? {played.number}", Walk(record.meeting.id, played.number)) for played in record.played]
    mistakes = [mistake for feedback in advice.values() for mistake in feedback.mistakes]
    return Card([embed], [why[:5], why[5:], findings.lessons(mistakes)[:3]])


def first_wrong(played: Played, user_id: int) -> rules.Answer | None:
    return next((answer for answer in played.of(user_id) if answer.grade is not Grade.CORRECT), None)


def _own_outcome(played: Played, person: Person) -> str:
    answers = played.of(person.user_id)
    if not answers:
        return "You did not answer."
    best = rules.best_answers(played)[person.user_id]
    outcome = f"Right, on attempt {len(answers)}" if best.grade is Grade.CORRECT else "Not solved"
    if person.scores:
        outcome += f": {counted(rules.points_for(best, played.par), 'point')}"
    wrong = first_wrong(played, person.user_id)
    return f"{outcome}. You first gave `{shortened(wrong.text, 40)}`." if wrong else f"{outcome}."


def _title(meeting: Meeting, number: int, shown: Round) -> str:
    name = f"Round {number} of {meeting.rounds}"
    return f"{name}: {escaped(clipped(shown.title, 60))}" if shown.title else name


def _credit(place: Place) -> str:
    name = "A hidden member" if place.person.hidden else escaped(place.person.name)
    return f"{name} · {counted(place.points, 'point')}"
