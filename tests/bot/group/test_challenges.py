import json
import re

import discord
import pytest

from tests.support.challenges import OWN, own
from tests.support.databases import on_each_backend
from tests.support.student import read_post, right_answer, wrong_answer

pytestmark = on_each_backend


@pytest.mark.parametrize("kind", ["shortest", "cheapest", "total", "predict"])
async def test_a_challenge_from_post_to_results(world, kind):
    post = await world.challenge(kind=kind, difficulty="hard")
    assert not post.private
    assert list(post.files) == ["pegs.png"]
    assert f"<t:{int(world.now.timestamp()) + 86400}:R>" in post.text
    assert ("Play" in post.buttons) == (kind in ("shortest", "cheapest"))
    modal = await world.press(post, "Answer")
    assert re.search("Start `.+?`", post.text)[0] in json.dumps(modal.result.modal)

    wrong = await world.submit(modal, answer=wrong_answer(post.text))
    assert wrong.private
    assert "4 attempts left" in wrong.text
    assert not re.search(r"correct|\bpar\b|higher|lower", wrong.text, re.IGNORECASE)
    await world.restart()
    fix = await world.press(wrong, "Fix")
    assert fix.boxes == {"answer": wrong_answer(post.text)}
    await world.answer(post, right_answer(post.text), world.other)
    right = await world.submit(fix, answer=right_answer(post.text))
    assert right.text.startswith("Correct")
    assert right.private
    assert "24 points" in right.text
    assert "Solved by **2**" in post.text

    await world.wait(hours=24)
    results = world.posts()[-1]
    assert re.search(r"`1` student2 · 30 points\n`2` student1 · 24 points", results.text)
    assert list(post.buttons) == ["Results", "Try it", "Progress"]
    assert (await world.press(post, "Results", world.members[4])).text == results.text


async def test_a_total_is_read_whole_or_costs_no_attempt(world):
    post = await own(world, kind="total", discs=10)
    for text, word in (("not 1023", "not"), ("1023 million", "million")):
        assert f"'{word}'" in (await world.answer(post, text)).text
    wrong = await world.answer(post, "1023 + 1")
    assert "I read your answer as 1,024." in wrong.text
    assert "4 attempts left" in wrong.text
    right = await world.answer(post, "2 × 511 + 1")
    assert "Solved on attempt 2" in right.text
    assert "I read your answer as 1,023." in right.text


async def test_a_route_is_read_whole_or_costs_no_attempt(world):
    post = await own(world, kind="shortest", discs=2)
    assert "'backwards'" in (await world.answer(post, "AB AC BC backwards")).text
    right = await world.answer(post, "1 to B, 2 to C, 1 to C")
    assert "Solved on attempt 1" in right.text
    assert "I read 3 moves: AB AC BC." in right.text


@pytest.mark.parametrize(
    ("kind", "command", "options"),
    [("shortest", "moves", {"discs": 3, "rules": "cyclic", "start": "3 | 2 1 |"}), ("cheapest", "cost", OWN)],
)
async def test_our_own_pages_and_files_are_right_answers(world, kind, command, options):
    reply = await world.slash(f"hanoi {command}", **options)
    pages = [reply.text]
    while "Next" in reply.enabled:
        pages.append((await world.press(reply, "Next")).text)
    file = (await world.press(reply, "Download")).files["hanoi.csv"].decode()
    post = await own(world, kind=kind, **options)
    assert "Solved on attempt 1" in (await world.answer(post, "\n".join(pages))).text
    assert "Solved on attempt 1" in (await world.answer(post, file, world.other)).text


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ({"kind": "shortest"}, "Last"),
        ({"kind": "cheapest", "matrix": OWN["matrix"]}, "Last"),
        ({"kind": "total", "matrix": OWN["matrix"]}, "The moves"),
        ({"kind": "predict"}, "First"),
    ],
)
async def test_turning_a_page_of_the_results_opens_a_private_copy(world, options, label):
    await world.end(await own(world, discs=6, **options))
    copy = await world.press(world.posts()[-1], label)
    assert copy.private
    assert copy.move_lines


async def test_with_no_options_the_kinds_take_turns(world):
    posts = [await world.challenge() for _ in range(4)]
    assert [re.search(r"· (\w+) · medium", post.text)[1] for post in posts] == [
        "shortest",
        "cheapest",
        "total",
        "predict",
    ]


async def test_five_attempts_and_unreadable_text_is_not_one(world):
    post = await world.challenge(kind="total")
    error = await world.answer(post, "no idea")
    assert (await world.press(error, "Fix")).boxes == {"answer": "no idea"}
    early = await world.press(post, "Answer")
    verdicts = [await world.answer(post, str(n)) for n in range(5)]
    assert ["Fix" in verdict.buttons for verdict in verdicts] == [True] * 4 + [False]
    assert "all 5 attempts" in (await world.press(post, "Answer")).text
    assert "all 5 attempts" in (await world.submit(early, answer=right_answer(post.text))).text


async def test_an_answer_after_the_deadline_does_not_count(world):
    post = await world.challenge(minutes=5, ranked=True)
    modal = await world.press(post, "Answer")
    await world.wait(minutes=5)
    assert "has closed" in (await world.submit(modal, answer=right_answer(post.text))).text


async def test_a_longer_route_earns_part_and_the_best_attempt_counts(world):
    post = await own(world, discs=3, difficulty="hard")
    verdict = await world.answer(post, "AC AB CB AC BA BC AB BC")
    await world.answer(post, "AC AC")
    assert not re.search(r"Correct|\b7\b|13", verdict.text)
    assert await world.board() == [(1, "student1", 13)]  # 15 × 7/8
    await world.answer(post, "AC AB CB AC BA BC AC")
    assert await world.board() == [(1, "student1", 18)]


async def test_playing_hides_par_and_hints_cost_once_each(world):
    post = await own(world, discs=2)
    assert "begins **A → B**" in (await world.press(post, "Hint")).text
    assert "begins **A → B, A → C**" in (await world.press(post, "Hint")).text
    game = await world.press(post, "Play")
    assert "had 2 hints" in (await world.press(game, "Hint")).text
    for move in ("A → B", "A → C"):
        assert game.private
        assert "par" not in (await world.press(game, move)).text
    await world.restart()
    await world.press(game, "B → C")
    assert game.title == "Correct!"
    assert "12 points" in game.text
    assert game.buttons == {}
    assert game.files == {}
    assert "solved this one" in (await world.press(post, "Hint")).text


async def test_a_hosts_own_puzzle_is_previewed_and_earns_them_nothing(world):
    preview = await world.challenge(title="@everyone **x**", **OWN)
    assert preview.private
    assert "cost 27" in preview.text
    assert world.posts() == []
    await world.wait(hours=1)
    post = await world.press(preview, "Post", world.host)
    assert post.title == "@\u200beveryone \\*\\*x\\*\\*"
    assert "cost 27" not in post.text
    assert f"<t:{int(world.now.timestamp()) + 86400}:R>" in post.text
    assert "posted already" in (await world.press(preview, "Post", world.host)).text
    for who in (world.host, world.me):
        await world.answer(post, right_answer(post.text), who)
    assert await world.board() == [(1, "student1", 20)]


async def test_the_preview_of_a_route_shows_the_route_and_the_post_does_not(world):
    preview = await world.challenge(discs=8)
    route = right_answer(preview.text)
    assert f"`{route}`" in preview.text
    assert route[:8] not in (await world.press(preview, "Post", world.host)).text


async def test_a_faulty_own_puzzle_is_fixed_with_its_terms_kept(world):
    error = await world.challenge(kind="total", minutes=90, discs=100, matrix="0 1 2", title="Tall")
    preview = await world.submit(await world.press(error, "Fix", world.host), world.host, matrix=OWN["matrix"])
    assert preview.title == "Tall"
    assert "90 minutes" in preview.text
    assert "100 discs" in preview.text


@pytest.mark.parametrize(
    ("organiser", "options", "stakes"),
    [
        (True, {"minutes": 720}, "Ranked"),
        (True, {"minutes": 719}, "Friendly"),
        (True, {"minutes": 5, "ranked": True}, "Ranked"),
        (True, {"ranked": False}, "Friendly"),
        (False, {"ranked": True}, "Friendly"),
    ],
)
async def test_only_organisers_long_challenges_are_ranked(world, organiser, options, stakes):
    post = await world.challenge(world.host if organiser else world.other, **options)
    await world.answer(post, right_answer(post.text))
    assert stakes in post.text
    assert bool(await world.board()) == (stakes == "Ranked")


async def test_the_named_role_organises(world):
    role = world.guild.create_role("Tutors")
    tutor = world.guild.add_member(world.env.create_user("tutor"), roles=[role])
    await world.slash("hanoi-admin organisers", world.host, role=role)
    assert "Ranked" in (await world.challenge(tutor)).text
    await world.slash("hanoi-admin organisers", world.host)
    assert "Friendly" in (await world.challenge(tutor)).text


async def test_the_limits_on_open_challenges(world):
    posts = [await world.challenge(world.me) for _ in range(3)]
    assert [post.private for post in posts] == [False, False, True]
    assert "2 challenges open" in posts[2].text
    await world.press(posts[0], "End now")
    assert not (await world.challenge(world.me)).private
    posts = [await world.challenge() for _ in range(19)]
    assert not posts[17].private
    assert "20 challenges open" in posts[18].text
    await world.slash("hanoi-admin daily", world.host, channel=world.channel, time="0:00")
    assert world.posts()[-1].title == "Puzzle for Monday 22 March"


async def test_progress_and_end_are_for_the_host_who_then_scores_nothing(world):
    post = await world.challenge(kind="total")
    for who, text in ((world.me, "1,000"), (world.other, "1000"), (world.other, "7")):
        await world.answer(post, text, who)
    await world.answer(post, right_answer(post.text), world.host)
    for label in ("Progress", "End now"):
        assert "host and the organisers" in (await world.press(post, label)).text
    assert await world.board() == [(1, "host", 20)]
    warning = await world.press(post, "Progress", world.host)
    assert "earned **20 points**" in warning.text
    assert "1000" not in warning.text
    assert await world.board() == [(1, "host", 20)]
    progress = await world.press(warning, "Give up my points", world.host)
    assert progress.private
    assert re.search(
        r"host \(1 attempt\).*student1 \(1 attempt\), student2 \(2 attempts\).*2 × `1000`", progress.text, re.DOTALL
    )
    assert await world.board() == []
    await world.end(post)
    assert right_answer(post.text) in world.posts()[-1].text


async def test_an_open_ranked_puzzle_is_not_spoiled_in_its_server(world):
    _, elsewhere, stranger, _ = world.server("Another group")
    assert (await world.slash("hanoi cost", **OWN)).title == "Minimum cost: 27"
    post, _ = await own(world, **OWN), await own(world, discs=4)
    scramble = await world.challenge(kind="predict", difficulty="easy")
    start, goal = (re.search(f"{end} `(.+?)`", scramble.text)[1] for end in ("Start", "Goal"))
    for reply in (
        await world.slash("hanoi cost", discs=3, matrix="[[0,1,20.0],[2,0,1],[3,2,0]]"),
        await world.slash("hanoi check", moves="AB", **OWN),
        await world.slash("hanoi play", **OWN),
        await world.challenge(world.me, **OWN),
        await world.slash("hanoi moves", discs=len(read_post(scramble.text)[0]), start=start, goal=goal),
    ):
        assert reply.private
        assert "won't spoil" in reply.text
    assert (await world.slash("hanoi moves", discs=4)).title == "15 moves"
    assert (await world.slash("hanoi cost", stranger, elsewhere, **OWN)).title == "Minimum cost: 27"
    await world.end(post)
    assert (await world.slash("hanoi cost", **OWN)).title == "Minimum cost: 27"


@pytest.mark.parametrize("name", ["challenge", "leaderboard"])
async def test_what_needs_a_server_says_so(world, name):
    assert "needs a server" in world.seen(await world.env.create_user("visitor").slash(f"hanoi {name}")).text


async def test_a_channel_where_results_could_not_be_posted_is_refused(world):
    denied = {world.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = world.guild.create_text_channel("quiet", overwrites=denied)
    assert "I lack Send Messages" in (await world.slash("hanoi challenge", world.host, channel)).text


async def test_a_post_that_discord_refuses_is_withdrawn(world, errors_logged):
    world.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert (await world.challenge()).private
    assert "200000" in errors_logged.pop()
    world.crashes = 1
    assert (await world.challenge()).title == "Challenge 1"


async def test_an_answer_for_points_must_be_one_run(world):
    post, runs = await own(world, discs=2), "n = 1\nA -> C\nn = 2\nA -> B\nA -> C\nB -> C"
    assert (await world.slash("hanoi check", discs=2, moves=runs)).title == "Optimal: 3 moves"
    assert "moves of one solution" in (await world.answer(post, runs)).text
    assert await world.board() == []
