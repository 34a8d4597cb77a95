from dataclasses import replace

import pytest

from tests.support.judging import CPP
from tests.support.programs import COST, FAULTY_MOVES, FIRST, MOVES, changed

FAULTY = changed(MOVES, FAULTY_MOVES[0][1])
CRASH = 'Traceback (most recent call last):\n  File "a.py", line 2, in h\n    h(n-1, a, c, b)\nRecursionError: too deep'


async def reviewed(world, code):
    return await world.submit(await world.slash("hanoi review"), code=code)


async def test_a_wrong_function_gets_its_line_its_mend_and_its_lesson(world):
    reply = await reviewed(world, FAULTY)
    assert reply.title == "Wrong"
    assert reply.private
    assert "Line 5: This call takes the smaller discs from `source` to `target`" in reply.text
    assert f"```diff\n- hanoi(n - 1, source, target, spare)\n+ {FIRST}\n```" in reply.text
    assert "first-call" not in reply.text
    assert (await world.press(reply, "Lesson 2")).title == "Lesson 2: The subgoal"
    box = await world.press(reply, "Fix")
    assert box.boxes["code"] == FAULTY
    assert (await world.submit(box, code=MOVES)).title == "Right"


async def test_a_review_can_be_shared(world):
    shared = await world.press(await reviewed(world, FAULTY), "Share")
    assert shared.title == "Wrong"
    assert not shared.private


async def test_a_python_table_is_run(world):
    reply = await reviewed(world, COST)
    assert reply.title == "Right"
    assert "I ran it with costs and a size as its input" in reply.text


async def test_what_is_not_followed_leads_to_debug(world):
    reply = await reviewed(world, CPP.replace("NUMBER", "long long"))
    assert (reply.title, list(reply.buttons)) == ("Not followed", ["Fix", "Debug"])
    assert "0 11 343" in (await world.press(reply, "Debug")).text


async def test_the_task_is_kept_for_fix(world):
    reply = await world.submit(await world.slash("hanoi review", task="cost"), code=MOVES)
    assert reply.title == "Not followed"
    assert (await world.submit(await world.press(reply, "Fix"), code=MOVES)).title == "Not followed"
    assert (await world.submit(await world.press(reply, "Fix"), code=COST)).title == "Right"


async def test_the_heading_says_what_was_only_read_and_where_the_tower_goes(world):
    world.bot.tree._services = replace(world.bot.services, run_python=False)
    reply = await reviewed(world, MOVES.replace('"A", "C", "B"', '"A", "B", "C"'))
    assert reply.title == "Recursion is right, but the tower goes from A to B"


async def test_a_host_can_switch_running_off(world):
    world.bot.tree._services = replace(world.bot.services, run_python=False)
    assert (await reviewed(world, COST)).title == "Not followed"


async def test_a_traceback_is_answered_as_a_crash(world):
    assert "Your program crashed: RecursionError" in (await reviewed(world, CRASH)).text


@pytest.mark.parametrize("wrap", ["`{}`", "```java\n{}\n```", ">>> {}"])
async def test_code_is_found_however_it_is_quoted(world, wrap):
    assert (await reviewed(world, wrap.format(MOVES.strip()))).title == "Right"


async def test_the_trace_outlives_a_restart_and_marks_the_first_bad_move(world):
    reply = await reviewed(world, FAULTY)
    await world.restart()
    trace = await world.press(reply, "Trace")
    assert "hanoi(3,A,C,B)\n  hanoi(2,A,C,B)" in trace.text
    assert "2. A → C (n=2) ◂" in trace.text
    assert "Move 2 is the first that is wrong: it must be A → B." in trace.text
    await world.restart()
    assert "7. " in (await world.press(trace, "Last")).text


async def test_code_is_reviewed_wherever_output_is_taken(world):
    message = await world.other.send(world.channel, f"Why, from A to C?\n```py{FAULTY}```\nThanks")
    debug = await world.press(await world.slash("hanoi debug", task="moves"), "Paste output")
    replies = [
        await world.slash("hanoi check", discs=3, moves=FAULTY),
        await world.submit(await world.slash("hanoi check", discs=3), file=[("a.txt", FAULTY.encode())]),
        await world.submit(await world.slash("hanoi review"), file=[("a.py", FAULTY.encode("utf-16"))]),
        await world.submit(debug, moves=FAULTY),
        world.seen(await world.me.context_menu(world.channel, "Check Hanoi moves", message)),
    ]
    assert [reply.title for reply in replies] == ["Wrong"] * 5


@pytest.mark.parametrize(("moves", "title"), [("", None), ("A -> C\nA -> B\n", "Unfinished: 5 moves to go")])
async def test_a_crash_is_explained_and_offers_the_reviewer(world, moves, title):
    reply = await world.slash("hanoi check", discs=3, moves=moves + CRASH)
    assert reply.title == title
    assert "the base case is missing, is never met, or does not return" in reply.text
    assert (await world.submit(await world.press(reply, "Review my code"), code=FAULTY)).title == "Wrong"


async def test_the_members_code_stays_text(world):
    code = FAULTY.replace("target, spare)\n    print", "target, spare)  # ``` @everyone <@1> \u202e\n    print")
    description = (await reviewed(world, code)).embed.description
    before, inside, after = description.split("```")
    assert "@everyone" in inside.replace("↩\n+ ", "")
    assert "@" not in before + after
    assert "\u202e" not in description


async def test_a_file_over_the_limit_is_refused(world):
    for size in (40_000, 400_000):
        reply = await world.submit(await world.slash("hanoi review"), file=[("a.py", b"#" * size)])
        assert "limit of 32 kB" in reply.text
