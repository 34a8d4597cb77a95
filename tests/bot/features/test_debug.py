import io
import re
import shutil
import subprocess
import zipfile
from subprocess import check_output

import pytest

from bot.features.debug.rules import SMALL_INPUTS
from solver.tutor.cases import PROBE, Exercise
from solver.tutor.diagnosis import table
from tests.support.challenges import OWN, own
from tests.support.programs import COST, FAULTY_COSTS, FAULTY_MOVES, MOVES, changed, output
from tests.support.python_programs import MEMO, READ

FAULTY = changed(MOVES, FAULTY_MOVES[0][1])
SENTENCE = "Your first recursive call sends the smaller discs to the target"


async def test_a_long_output_is_diagnosed_and_kept_but_not_echoed(world):
    text = output(FAULTY, "6")
    reply = await world.slash("hanoi check", discs=6, moves=text)
    for part in (
        SENTENCE,
        "Yours: `tower of n-1, source → target, using spare`",
        "differs from a best solution is move 1: yours is A → C, and it should be A → B",
        "Line 2 ",
    ):
        assert part in reply.text
    assert reply.text.count("Move disk") == 4  # three lines around the fault, and how the list begins
    assert "▸ Move disk 2" in reply.text
    await world.restart()
    assert (await world.press(reply, "Fix")).boxes["moves"] == text


async def test_text_that_fills_the_box_is_said_to_be_cut_off(world):
    for size in (3999, 4000):
        assert "cut off" in (await world.slash("hanoi check", discs=8, moves=output(MOVES, "8")[:size])).text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "gbk", "shift_jis"])
async def test_a_file_in_the_box_in_any_encoding(world, encoding):
    line = {"cp1251": "Диск {n} с {source} на {target}", "utf-16": "盘{n}从{source}到{target}"}.get(
        encoding, "盤{n}由{source}移動{target}"
    )
    text = output(changed(MOVES, {"Move disk {n} from {source} to {target}": line}), "10")
    modal = await world.slash("hanoi check", discs=10)
    assert (await world.submit(modal, file=[("out.txt", text.encode(encoding))])).title == "Optimal: 1,023 moves"


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("shot.png", b"x", "a picture"),
        ("shot", b"\x89PNG\r\n", "a picture"),
        ("out.pdf", b"%PDF-1.4", "not a plain text"),
        ("out.txt", b"AC " * 400_000, "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_that_is_no_output_is_named(world, name, data, said):
    reply = await world.submit(await world.slash("hanoi check", discs=3), file=[(name, data)])
    assert reply.private
    assert said in reply.text
    assert "Fix" in reply.buttons


async def test_a_failed_download_is_named(world, monkeypatch):
    async def fail(_url):
        raise ConnectionResetError

    monkeypatch.setattr(world.bot.http, "get_from_cdn", fail)
    reply = await world.submit(await world.slash("hanoi check", discs=3), file=[("a.txt", b"AC")])
    assert "could not download" in reply.text


async def test_a_total_is_marked_and_its_answer_is_behind_a_button(world):
    reply = await world.slash("hanoi check", discs=4, matrix="0 997 9; 29 0 26; 8 1 0", answer="3,033")
    assert reply.title == "Wrong"
    assert reply.private
    assert "334" not in reply.text
    assert (await world.press(reply, "Show the answer")).title == "Minimum cost: 334"
    assert (await world.submit(await world.press(reply, "Fix"), total="334")).title == "Correct"
    assert (
        "kept or printed as a floating-point number"
        in (await world.slash("hanoi check", discs=20, answer="1.04858e+06")).text
    )


@pytest.mark.parametrize(
    ("content", "files", "parts"),
    [
        (f"Help!\n```py{FAULTY}```\nprints\n```\n{output(FAULTY, '3')}```", [], ["I assumed 3 discs", SENTENCE]),
        ("see file", [("out.txt", output(MOVES, "9").encode())], ["Optimal: 511 moves", "I assumed 9 discs"]),
        ("1 2\n1 3\n2 3", [], ["Optimal: 3 moves"]),
        (f"```py{FAULTY}```", [], ["Line 4: This call"]),
        ("good morning", [], ["no moves"]),
    ],
    ids=["blocks", "file", "bare", "source", "chat"],
)
async def test_check_hanoi_moves_on_a_message(world, content, files, parts):
    message = await world.other.send(world.channel, content, attachments=files)
    reply = world.seen(await world.me.context_menu(world.channel, "Check Hanoi moves", message))
    assert reply.private
    assert [part for part in parts if part not in reply.text] == []


async def run_and_paste(world, reply, source):
    """Run the program on each input that the reply's last embed gives."""
    inputs = re.findall("```\n(.+?)```", reply.raw["embeds"][-1]["description"], re.DOTALL)
    run = source if callable(source) else lambda given: output(source, given)
    return await world.submit(await world.press(reply, "Paste output"), moves="".join(map(run, inputs)))


async def debugged(world, task, source):
    replies = [await world.slash("hanoi debug", task=task)]
    while "Paste output" in replies[-1].buttons:
        replies.append(await run_and_paste(world, replies[-1], source))
    return replies


@pytest.mark.parametrize(
    ("goal", "title"),
    [("2", "Correct"), ("2 if n % 2 else 1", "Right for odd"), ("1 if n % 2 else 2", "Right for even")],
)
async def test_a_program_passes_only_after_an_odd_and_an_even_size(world, goal, title):
    source = MOVES.replace('hanoi(discs, "A", "C", "B")', f'n = discs; g = {goal}; hanoi(n, "A", "ABC"[g], "ACB"[g])')
    replies = await debugged(world, "moves", source)
    assert replies[-1].title.startswith(title)
    assert "outermost" not in "".join(reply.text for reply in replies)


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ("2", "right on every input"),
        ("1", "right on every input"),
        ("2 if n % 2 else 1", "With 4 discs the tower ends on 'Y', and with 3 discs on 'Z'"),
        ("1 if n % 2 else 2", "With 4 discs the tower ends on 'Z', and with 3 discs on 'Y'"),
    ],
)
async def test_pegs_with_other_names_have_one_goal_for_both_sizes(world, goal, said):
    source = MOVES.replace('hanoi(discs, "A", "C", "B")', f'n = discs; g = {goal}; hanoi(n, "X", "XYZ"[g], "XZY"[g])')
    assert said in (await debugged(world, "moves", source))[-1].text


BUGGY = """
#include <bits/stdc++.h>
long long c[3][3], memo[50][3][3], rows[2][3][3];
int bug, n;
long long best(int k, int a, int b) {
    if (k == (bug == 1)) return 0;
    if (bug == 2 && k == 1) return c[a][b];
    long long& known = memo[bug == 3 ? 1 : k][bug == 4 ? 0 : a][bug == 5 ? 0 : b];
    if (known != (bug == 6 ? -1 : 0)) return known;
    int r = 3 - a - b;
    long long direct = best(k - 1, a, r) + c[a][b] + best(k - 1, bug == 7 ? a : r, b);
    long long detour = (bug == 8 ? 1 : 2) * best(k - 1, a, b) + c[a][r] + best(k - 1, b, a) + (bug == 9 ? 0 : c[r][b]);
    return rows[k % 2][a][b] = known = std::min({direct, detour, bug == 10 ? 1000000000LL : LLONG_MAX});
}
int main(int, char** words) {
    bug = atoi(words[1]);
    for (auto& row : c) for (auto& cell : row) std::cin >> cell;
    std::cin >> n;
    long long total = best(n, 0, 2);
    std::cout << "Cost: " << (bug == 11 ? rows[0][0][2] : bug == 12 ? (int) total : total) << std::endl;
}
"""


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
async def test_every_faulty_cost_program_is_led_to_a_named_mistake_or_a_small_input(world, tmp_path):
    source = BUGGY.replace("<bits/stdc++.h>", "<algorithm>\n#include <climits>\n#include <iostream>")
    subprocess.run(["g++", "-x", "c++", "-", "-o", tmp_path / "a.out"], input=source, text=True, check=True)  # noqa: ASYNC221
    for bug in range(13):
        command = [tmp_path / "a.out", str(bug)]
        replies = await debugged(
            world, "cost", lambda given, command=command: check_output(command, input=given, text=True)
        )
        assert (replies[-1].title == "Correct") == (bug == 0), bug
        assert len(replies) <= 3
        small = re.search(r"For [1-4] discs? and|4 discs is the smallest", replies[-1].text)
        assert not bug or (small and "Look at" in replies[-1].text) or "That is what you get if" in replies[-1].text, (
            bug
        )


async def small_totals(world, totals):
    first = await world.press(await world.slash("hanoi debug", task="cost"), "Paste output")
    second = await world.press(await world.submit(first, moves="1"), "Paste output")
    return await world.submit(second, moves=totals)


@pytest.mark.parametrize("key", ["(k, i)", "(k, j)", "k"])
async def test_a_memos_key_is_told_from_a_wrong_term(world, key):
    program = READ + MEMO.replace("(k, i, j) not", f"{key} not").replace("[(k, i, j)]", f"[{key}]")
    totals = [output(program, Exercise.cost.input(puzzle)).strip() for puzzle in SMALL_INPUTS]
    reply = await small_totals(world, "\n".join(totals))
    assert "the key of your memo leaves something out" in reply.text
    assert "terms of the" not in reply.text


def test_no_memo_with_a_short_key_gives_the_same_small_totals_as_another_fault():
    def totals(logic):
        return tuple(table.total(puzzle, logic) for puzzle in SMALL_INPUTS)

    others = {totals(logic) for logic in (table.RIGHT, *table.logic_faults(PROBE, counting=False))}
    assert others.isdisjoint(map(totals, table.memo_faults()))


@pytest.mark.parametrize(
    ("totals", "said"),
    [("9\n700", "printed **700**, and not 8"), ("9 8", "I need 5 totals"), ("9 8 26", "I need 5 totals")],
)
async def test_fewer_totals_are_taken_only_if_one_is_wrong_already(world, totals, said):
    assert said in (await small_totals(world, totals)).text


async def test_debug_leads_to_the_mistake_in_moves(world):
    assert SENTENCE in (await run_and_paste(world, await world.slash("hanoi debug", task="moves"), FAULTY)).text


@pytest.mark.parametrize(
    ("fault", "said"), [({}, "right on every input"), (dict(FAULTY_COSTS)["overflow"], "is cut to 32 bits")]
)
async def test_debug_follows_a_right_total_with_a_large_input(world, fault, said):
    second = await run_and_paste(world, await world.slash("hanoi debug", task="cost"), changed(COST, fault))
    assert said in (await run_and_paste(world, second, changed(COST, fault))).text


async def test_the_test_files_come_as_a_zip(world):
    (data,) = (await world.press(await world.slash("hanoi debug", task="cost"), "Test files")).files.values()
    assert zipfile.ZipFile(io.BytesIO(data)).read("test/01-discs-1.out") == b"2\n"


async def test_a_challenges_total_is_diagnosed_only_after_the_close_and_only_for_its_author(world):
    post = await own(world, kind="total", **OWN)
    total = output(changed(COST, FAULTY_COSTS[0][1]), "0 1 20\n2 0 1\n3 2 0\n3")
    assert "detour" not in (await world.answer(post, total)).text
    assert "won't spoil" in (await world.slash("hanoi check", answer=total, **OWN)).text
    await world.end(post)
    named = [
        "if every disc goes direct" in (await world.press(post, "Results", who)).text for who in (world.me, world.other)
    ]
    assert named == [True, False]
    assert "if every disc goes direct" not in world.posts()[-1].text
