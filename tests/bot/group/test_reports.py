"""The report names the right people, grades add up, and nothing big happens by one slip."""

import csv
import io
import re
from datetime import timedelta

import pytest

from bot.db import guilds
from bot.errors import RefusalError
from bot.group.reports.rules import mistakes_in
from bot.group.standings import store
from bot.tasks.kinds import KINDS
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Kind
from solver import solve
from tests.support.challenges import own
from tests.support.databases import on_each_backend
from tests.support.student import right_answer, spell, wrong_answer


async def report(world, **options):
    embed = (await world.slash("hanoi-admin report", world.host, **options)).embed
    return {field.name.partition(":")[0]: field.value for field in embed.fields} | {"text": embed.description}


async def played(world, right=(), wrong=(), **options):
    world.now += timedelta(minutes=1)
    post = await world.challenge(**options)
    for people, answer in ((right, right_answer), (wrong, wrong_answer)):
        for who in people:
            await world.answer(post, answer(post.text), who)
    await world.end(post)


def without_detours(n, a, b, costs):
    spare = 3 - a - b
    return n and without_detours(n - 1, a, spare, costs) + costs[a][b] + without_detours(n - 1, spare, b, costs)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_missing_detour_is_named_on_generated_puzzles(difficulty):
    for seed in range(40):
        total, route = (KINDS[kind].generate(difficulty, seed) for kind in (Kind.total, Kind.cheapest))
        by_pair = solve(total.puzzle.discs).count().by_pair
        classic_cost = sum(
            times * total.puzzle.costs.rows["ABC".index(a)]["ABC".index(b)] for (a, b), times in by_pair.items()
        )
        classic_route = spell(move[1:] for move in solve(route.puzzle.discs).moves())
        assert list(mistakes_in(total, [str(classic_cost)]).values()) == [["no-detour"]]
        assert list(mistakes_in(route, [classic_route]).values()) == [["no-detour"]]
        transposed = solve(total.puzzle.discs, "; ".join(map(" ".join, zip(*total.puzzle.costs.cells(), strict=True))))
        assert "no-detour" not in KINDS[Kind.total].diagnose(total, str(transposed.cost)).likeliest


@on_each_backend
async def test_challenges_that_nobody_tries_make_nobody_absent(world):
    await played(world, right=world.members)
    for _ in range(3):
        await played(world)
    found = await report(world)
    assert "Stopped coming" not in found
    assert found["text"].startswith("1 closed challenge")


@on_each_backend
async def test_warm_ups_inside_a_long_challenge_hide_nothing(world):
    week = await own(world, kind="total", discs=3, matrix="0 3 700; 41 0 5; 2 90 0", title="Week one")
    await world.answer(week, str(without_detours(3, 0, 2, [[0, 3, 700], [41, 0, 5], [2, 90, 0]])))
    await world.answer(week, right_answer(week.text), world.other)
    for _ in range(3):
        await played(world, right=[world.me], minutes=15)
    await world.end(week)
    found = await report(world)
    assert found["Stuck"] == "**student1**, on *Week one*: never trying the detour"
    assert found["text"].endswith("latest ranked challenges: *Week one*.")


@on_each_backend
async def test_someone_who_has_left_is_left_out_until_that_is_undone(world):
    await played(world, right=[world.me, world.other])
    for _ in range(3):
        await played(world, right=[world.me])
    hidden = await world.slash("hanoi-admin hide", world.host, member=world.other.mention)
    assert (await report(world))["Stopped coming"] == "Nobody."
    await world.press(hidden, "Undo", world.host)
    assert "student2" in (await report(world))["Stopped coming"]
    assert len(await world.board()) == 2


@on_each_backend
async def test_an_attempt_counts_in_the_season_of_the_standings(world):
    await world.slash("hanoi-admin season", world.host, name="Autumn")
    post = await world.challenge(kind="total")
    await world.answer(post, wrong_answer(post.text))
    await world.slash("hanoi-admin season", world.host, name="Winter")
    await world.answer(post, right_answer(post.text), world.other)
    await world.end(post)
    assert "(1 of 1)" in (await report(world))["Solve rate"]
    assert "(0 of 1)" in (await report(world, season="Autumn"))["Solve rate"]
    assert "already has that name" in (await world.slash("hanoi-admin season", world.host, name=" autumn")).text


@on_each_backend
async def test_the_grade_book_agrees_with_the_other_files(world):
    awkward = world.guild.add_member(world.env.create_user("user9"), nick="x;=2+2")
    await played(world, right=[world.me, awkward], title="First")
    await played(world, right=[world.me], minutes=15)
    post = await world.challenge(kind="shortest", difficulty="hard")
    route = right_answer(post.text)
    for answer in (f"{route[:2]} {route[1::-1]} {route}", route):
        await world.answer(post, answer)
    await world.end(post)
    await world.challenge()
    files = (await world.slash("hanoi-admin export", world.host)).files
    sheets = {name: list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) for name, data in files.items()}
    assert sheets["grades.csv"] == [
        ["user_id", "username", "name", "1: First", "3: Challenge 3", "total"],
        [str(world.me.id), "student1", "student1", "20", "24", "44"],
        [str(awkward.id), "user9", "x;'=2+2", "20", "", "20"],
    ]
    assert sheets["attempts.csv"][0][-1] == "gain"
    assert sum(int(row[-1]) for row in sheets["attempts.csv"][1:]) == sum(
        int(row[3]) for row in sheets["members.csv"][1:]
    )


async def test_two_members_of_one_name_are_told_apart(world):
    twins = [world.guild.add_member(world.env.create_user(name), nick="Sam") for name in ("sam_a", "sam_b")]
    await played(world, right=twins)
    offered = await world.host.autocomplete(world.channel, "hanoi-admin hide", "member", "sam")
    assert sorted(choice["name"] for choice in offered) == ["Sam (@sam_a)", "Sam (@sam_b)"]
    assert "Several members" in (await world.slash("hanoi-admin hide", world.host, member="sam")).text
    for typed in ("Sam (@sam_b)", "@sam_a"):
        assert "is hidden" in (await world.slash("hanoi-admin hide", world.host, member=typed)).text
    assert "Everyone who has points is hidden" in (await world.slash("hanoi leaderboard")).text


async def test_only_an_organiser_can_hide_someone(world):
    await played(world, right=[world.other])
    with pytest.raises(RefusalError, match="for organisers"):
        await world.bot.database.write(store.set_has_left, Member(world.guild.id, 1, "x"), "student2", True)


async def test_a_ranked_challenge_ends_only_after_a_question_and_needs_no_post(world):
    post = await world.challenge()
    world.env.backend.delete_message(world.channel.id, post.handle.id)
    question = await world.press(await world.slash("hanoi-admin open", world.host), "End now", world.host)
    assert (question.title, world.posts()) == ("End Challenge 1?", [])
    await world.press(question, "End now", world.host)
    assert world.posts()[-1].title == "Results: Challenge 1"


async def test_progress_is_free_after_the_close(world):
    await played(world, right=[world.host])
    assert "host (1 attempt)" in (await world.press(world.posts()[0], "Progress", world.host)).text
    assert await world.board() == [(1, "host", 20)]


async def test_making_everyone_an_organiser_is_asked_first(world):
    question = await world.slash("hanoi-admin organisers", world.host, role=world.guild.default_role)
    assert await world.bot.database.write(guilds.lock, world.guild.id) is None
    await world.press(question, "Make everyone", world.host)
    assert "Ranked" in (await world.challenge(world.me)).text


async def test_stats_leaves_out_a_challenge_with_no_attempts_left(world):
    post = await world.challenge(kind="total")
    for wrong in range(1, 6):
        await world.answer(post, str(wrong))
    assert "Nothing is waiting" in (await world.slash("hanoi stats")).text


async def test_the_host_of_a_ranked_puzzle_is_told_why_it_earns_nothing(world):
    post = await own(world, discs=2)
    assert "because you set it" in (await world.answer(post, "AB AC BC", world.host)).text


@on_each_backend
async def test_an_export_of_one_season_has_only_its_grades_and_says_what_is_left_out(world):
    await played(world, right=[world.me])
    await new_season(world, "Summer")
    await played(world, right=[world.me], difficulty="easy")
    await world.challenge()
    whole, summer = [await world.slash("hanoi-admin export", world.host, **one) for one in ({}, {"season": "summer"})]
    totals = [next(csv.DictReader(io.StringIO(one.files["grades.csv"].decode()))) for one in (whole, summer)]
    assert [row["total"] for row in totals] == ["30", "10"]
    assert "Summer" in summer.text
    assert "1 open challenge" in summer.text


async def new_season(world, name):
    world.now += timedelta(minutes=1)
    reply = await world.slash("hanoi-admin season", world.host, name=name)
    if reply.buttons:
        await world.press(reply, next(iter(reply.buttons)), world.host)


async def test_a_text_with_no_puzzle_is_not_posted_at_once(world):
    assert (await world.challenge(text="Think about the largest disc.")).private
    assert not world.posts()


async def test_results_list_the_commonest_wrong_answers_without_names(world):
    post = await own(world, kind="total", discs=3, matrix="0 1 20; 2 0 1; 3 2 0")
    for who, answer in zip(world.members, ("500", "500", "1"), strict=False):
        await world.answer(post, answer, who)
    await world.end(post)
    results = world.posts()[-1]
    assert re.search(r"(?s)2 ×.*500.*too high.*1 ×.*too low", results.text)
    assert "student" not in results.text
