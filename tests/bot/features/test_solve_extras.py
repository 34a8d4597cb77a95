import csv
import io
import re
from itertools import pairwise

import discord
import pytest
from PIL import Image, ImageChops, ImageSequence

from bot.puzzles.drawing import animation
from bot.puzzles.drawing.picture import picture
from solver import Position, solve
from tests.support.pictures import stacks_in
from tests.support.puzzles import MATRIX, WIDEST


def image(data):
    return Image.open(io.BytesIO(data))


async def test_each_page_pictures_the_pegs_before_its_first_move(world):
    reply = await world.slash("hanoi moves", discs=5)
    await world.press(reply, "Next")
    assert stacks_in(reply.files["pegs.png"]) == [[], [4, 3, 2, 1], [5]]
    assert "B: 4 3 2 1, C: 5" in reply.stored.attachments[0]["description"]
    assert len(reply.raw["components"]) == 2


@pytest.mark.parametrize(("discs", "pegs"), [(1, 3), (8, 3), (16, 8), (17, 3), (64, 3), (100, 3), (100, 8)])
def test_pictures_are_small_and_show_every_move(discs, pegs):
    plan = solve(discs, pegs=pegs)
    drawn = [
        picture(plan.position(k), pegs) for k in range(plan.length // 3, min(plan.length // 3 + 9, plan.length + 1))
    ]
    assert all(one.data != two.data for one, two in pairwise(drawn))
    assert all(len(one.data) < 10_000 and len(one.alt) <= 1024 for one in drawn)


@pytest.mark.parametrize(("discs", "pegs", "skip"), [(3, 3, 0), (5, 5, 0), (64, 3, 2**63 - 3)])
def test_a_film_passes_through_every_position_and_leaves_no_trails(discs, pegs, skip):
    plan = solve(discs, pegs=pegs)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(image(animation.gif(plan.puzzle, skip, 7)))]
    assert len(frames) == 1 + 7 * 8
    for done, frame in enumerate(frames[::8]):
        if discs < 9:
            assert stacks_in(frame, pegs) == [plan.position(skip + done).stack(peg) for peg in range(pegs)]
        still = image(picture(plan.position(skip + done), pegs).data).convert("RGB")
        assert not ImageChops.difference(frame.crop((0, frame.height - still.height, *frame.size)), still).getbbox()
    assert all(ImageChops.difference(one, two).getbbox() for one, two in pairwise(frames))


@pytest.mark.parametrize("options", [{"discs": 7}, {"discs": 38, "pegs": 8}, {"discs": 16, "pegs": 5}])
async def test_animate_sends_the_whole_of_a_short_solution(world, options):
    reply = await world.slash("hanoi moves", **options)
    film = await world.press(await world.press(reply, "Next"), "Animate")
    length = int(reply.title.split()[0])
    assert film.private
    assert image(film.files["hanoi.gif"]).n_frames == (1 + 8 * length if length < 128 else 129)
    assert len(film.files["hanoi.gif"]) < 2_000_000


async def test_animate_sends_one_page_of_a_long_solution(world):
    film = await world.press(await world.press(await world.slash("hanoi moves", discs=8), "Last"), "Animate")
    assert (film.title, image(film.files["hanoi.gif"]).n_frames) == ("Moves 241–255", 1 + 8 * 15)


async def test_download_sends_every_move_from_any_page(world):
    reply = await world.press(await world.slash("hanoi cost", discs=6, matrix=MATRIX), "Next")
    file = await world.press(reply, "Download", world.other)
    rows = list(csv.DictReader(io.StringIO(file.files["hanoi.csv"].decode())))
    plan = solve(6, MATRIX)
    assert [(int(row["disc"]), "ABC".index(row["from"]), "ABC".index(row["to"])) for row in rows] == list(plan.moves())
    assert file.private
    assert rows[-1]["total"] == str(plan.cost)


async def test_a_long_download_starts_at_the_page_and_says_so(world):
    file = await world.press(await world.press(await world.slash("hanoi moves", discs=17), "Next"), "Download")
    lines = file.files["hanoi.csv"].splitlines()
    assert len(lines) == 65_536
    assert lines[1][:3] == b"17,"
    assert "moves 17 to 65,551 of 131,071" in file.text


async def test_a_wide_download_stops_at_eight_megabytes(world):
    reply = await world.slash("hanoi cost", discs=100, matrix=WIDEST)
    await world.submit(await world.press(reply, "Go to"), move="1e25")
    assert 7_999_000 < len((await world.press(reply, "Download")).files["hanoi.csv"]) <= 8_000_000


async def test_a_reply_tries_its_files_whatever_the_channel_allows(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("plain", overwrites=denied)
    await world.env.settle()
    reply = await world.slash("hanoi moves", world.me, channel, discs=5)
    assert list(reply.files) == ["pegs.png"]
    assert list((await world.press(reply, "Download")).files) == ["hanoi.csv"]


async def test_a_refused_upload_is_sent_again_as_text(world):
    world.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    reply = await world.slash("hanoi moves", discs=3)
    assert (reply.title, reply.files) == ("7 moves", {})


async def test_a_film_without_costs_has_no_cost_counter(world):
    for name, options, counter in (("moves", {}, False), ("cost", {"matrix": MATRIX}, True)):
        film = await world.press(await world.slash(f"hanoi {name}", discs=2, **options), "Animate")
        frame = image(film.files["hanoi.gif"]).convert("RGB")
        assert (len(frame.crop((frame.width // 2, 0, frame.width, 40)).getcolors()) > 1) == counter


def test_a_disc_keeps_its_colour_in_any_tower():
    def colour_of_disc_2(discs):
        drawn = image(picture(Position((0, 2, *[0] * (discs - 2)))).data).convert("RGB").crop((320, 0, 480, 999))
        return max(colour for colour in drawn.getcolors() if max(colour[1]) > 200)[1]

    assert len({colour_of_disc_2(discs) for discs in (2, 3, 8, 16)}) == 1


async def test_a_scattered_goal_is_pictured_beside_the_start(world):
    drawn = image((await world.slash("hanoi moves", discs=3, goal="2 | 3 | 1")).files["pegs.png"])
    halves = [drawn.crop((left, 0, left + 312, drawn.height)) for left in (0, drawn.width - 312)]
    assert list(map(stacks_in, halves)) == [[[3, 2, 1], [], []], [[2], [3], [1]]]


def stack_by_hand(n, a, b, skip):
    """The lines of Calls for a classic tower, by following the textbook recursion."""
    half = 2 ** (n - 1) - 1
    step = 1 if skip < half else 2 if skip == half else 3
    rest = (
        stack_by_hand(n - 1, a, 3 - a - b, skip)
        if step == 1
        else stack_by_hand(n - 1, 3 - a - b, b, skip - half - 1)
        if step == 3
        else []
    )
    return [(str(n), "ABC"[a], "ABC"[b], str(step)), *rest]


async def test_calls_steps_through_the_recursion(world):
    def shown():
        return re.findall(r"tower of (\d+), (.) → (.), using .: step (\d)", calls.text)

    def folded(stack):
        return stack if len(stack) < 8 else stack[:2] + stack[-4:]

    calls = await world.press(await world.slash("hanoi moves", discs=64), "Calls")
    assert calls.private
    assert "Back" not in calls.enabled
    assert shown() == folded(stack_by_hand(64, 0, 2, 0))
    await world.submit(await world.press(calls, "Go to"), move="10^18")
    for label, number in (("Next", 10**18 + 1), ("Back", 10**18), ("Back", 10**18 - 1)):
        await world.press(calls, label)
        assert shown() == folded(stack_by_hand(64, 0, 2, number - 1))
        assert calls.embed.footer.text.startswith(f"Move {number:,} is")
    assert "Calls" not in (await world.slash("hanoi moves", discs=4, pegs=4)).buttons


async def test_calls_shows_a_detour_and_scattered_discs(world):
    calls = await world.press(await world.slash("hanoi moves", discs=3, start="3 | 2 | 1", rules="adjacent"), "Calls")
    assert "discs 1 to 3, from the start to C: step 1 of 5" in calls.text
    assert "takes the detour" in calls.text


@pytest.mark.parametrize("label", ["Why?", "Calls", "Animate", "verdict"])
async def test_share_shows_it_to_the_channel_unless_it_is_an_open_ranked_puzzle(world, label):
    if label == "verdict":
        private = await world.slash("hanoi check", discs=3, moves="AC AC")
    else:
        private = await world.press(await world.slash("hanoi moves", discs=3, private=True), label)
    shared = await world.press(private, "Share")
    assert not shared.private
    assert shared.text == re.sub(r"\nPage 1 of \d$", "", private.text)
    assert (shared.files, shared.buttons) == (private.files, {})
    assert "shared this already" in (await world.press(private, "Share")).text
    await world.press(await world.challenge(discs=3), "Post", world.host)
    refusal = await world.press(private, "Share")
    assert refusal.private
    assert "won't spoil" in refusal.text


async def test_a_shared_verdict_carries_no_invite_and_no_reversed_text(world):
    sharer = world.guild.add_member(world.env.create_user("discord.gg/abc\u202e"))
    private = await world.slash("hanoi check", sharer, discs=3, moves="see discord.gg/abc \u202e\nA -> C\nA -> C")
    shared = await world.press(private, "Share", sharer)
    everything = f"{shared.text} {shared.embed.author.name}"
    assert everything.count("gg/abc") == 2
    assert "discord.gg" not in everything
    assert "\u202e" not in everything
