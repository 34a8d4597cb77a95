"""Exploring costs: the suggested matrices, What if?, and what Edit says has changed."""

import pytest

from tests.support.challenges import OWN, own

DEAR_DIRECT = "0 1 9; 1 0 1; 1 1 0"


async def suggested(world, typed):
    return await world.me.autocomplete(world.channel, "hanoi cost", "matrix", typed)


async def test_every_suggested_matrix_is_solved_and_one_makes_the_detour_win(world):
    replies = [await world.slash("hanoi cost", discs=2, matrix=one["value"]) for one in await suggested(world, "")]
    assert len(replies) > 4
    assert all(reply.title.startswith("Minimum cost") for reply in replies)
    whys = [(await world.press(reply, "Why?")).text for reply in replies]
    assert any("The detour wins" in text for text in whys)


async def test_the_label_of_a_suggested_matrix_is_read_as_its_value(world):
    for choice in await suggested(world, ""):
        by_label = await world.slash("hanoi cost", discs=3, matrix=choice["name"])
        assert by_label.title.startswith("Minimum cost")
        if choice["value"] != "random":
            assert by_label.text == (await world.slash("hanoi cost", discs=3, matrix=choice["value"])).text


async def test_no_suggestion_can_replace_a_matrix_that_is_being_typed(world):
    assert not await suggested(world, "0 1")


async def test_one_move_alone_is_refused_with_the_form_that_works(world):
    refusal = await world.slash("hanoi cost", discs=2, matrix="AC=9")
    assert refusal.private
    assert "AC=9 others=1" in refusal.text
    assert (await world.slash("hanoi cost", discs=2, matrix="AC=9 others=1")).title == "Minimum cost: 7"


async def test_what_if_gives_the_uses_and_the_range_of_each_cost(world):
    card = await world.press(await world.slash("hanoi cost", discs=2, matrix=DEAR_DIRECT), "What if?")
    assert card.private
    assert "**A → C** costs 9 and is not used. Below 5, another route is cheaper." in card.text
    assert "**A → B** costs 1 and is used 3 times. Above 3, another route is cheaper." in card.text
    assert "**B → A** costs 1 and is not used. At any cost, this route stays a cheapest one." in card.text


async def test_what_if_fits_a_message_at_its_largest(world):
    reply = await world.slash("hanoi cost", discs=100, matrix="0 3 70; 2 0 4; 45 x 0", weights="size")
    card = await world.press(reply, "What if?")
    assert len(card.move_lines) == 6
    assert "**C → B** is forbidden." in card.text


async def test_what_if_is_not_offered_for_four_pegs(world):
    reply = await world.slash("hanoi cost", discs=2, matrix="0 1 1 5; 1 0 1 1; 1 1 0 1; 1 1 1 0")
    assert "What if?" not in reply.buttons
    assert "Edit" in reply.buttons


async def test_what_if_is_not_offered_past_its_limit_of_discs(world):
    assert "What if?" not in (await world.slash("hanoi cost", discs=101, matrix=DEAR_DIRECT)).buttons


async def test_what_if_says_that_a_weightless_disc_makes_a_forbidden_move_for_free(world):
    reply = await world.slash("hanoi cost", discs=2, matrix="0 1 x; 1 0 1; x 1 0", weights="1 0")
    card = await world.press(reply, "What if?")
    assert "**A → C** is forbidden. If it is allowed at any cost, another route is cheaper" in card.text


async def test_what_if_does_not_spoil_a_ranked_puzzle(world):
    reply = await world.slash("hanoi cost", **OWN)
    await own(world, **OWN)
    assert "won't spoil" in (await world.press(reply, "What if?")).text


@pytest.mark.parametrize(("direct", "total", "route"), [(4, 6, "has changed"), (6, 7, "is the same")])
async def test_after_edit_the_reply_compares_with_the_last(world, direct, total, route):
    reply = await world.slash("hanoi cost", discs=2, matrix=DEAR_DIRECT)
    await world.submit(await world.press(reply, "Edit"), matrix=f"AC={direct} others=1")
    assert reply.title == f"Minimum cost: {total}"
    assert f"The total was 7 before. The route {route}." in reply.text
