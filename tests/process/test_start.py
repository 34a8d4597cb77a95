import asyncio
import os
import pty
import re
import signal
from asyncio.subprocess import PIPE, STDOUT

import psutil
import pytest

from tests.process.rig import PYTHON, Upload, until


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_serves_logs_and_stops_cleanly(rig, how):
    await rig.start({"LOG_LEVEL": "debug"})
    assert "15 moves" in (await rig.slash("hanoi moves", discs=4)).text
    assert await rig.stop(how) == [0]
    assert "permissions=309237763072" in rig.log
    assert re.search(r"/hanoi moves ok in [0-9.]+ ms", rig.log)


async def test_the_token_is_kept_out_of_a_line_that_would_hold_it(rig):
    await rig.start()
    reply = await rig.slash("hanoi moves", discs=4)
    reply.message["components"][0]["components"][0]["custom_id"] = rig.env["DISCORD_TOKEN"]  # the log names the button
    await rig.press(reply, "Why?")
    await until(lambda: "button [secret] refused" in rig.log)
    assert rig.env["DISCORD_TOKEN"] not in rig.log


async def test_buttons_and_an_open_modal_outlive_the_process(rig):
    await rig.start()
    reply = await rig.slash("hanoi moves", discs=64)
    modal = await rig.press(reply, "Go to")
    await rig.restart()
    assert "1000  disc 4  B → A" in (await rig.submit(modal, "1,000")).text
    assert f"{2**64 - 1} d1 B → C" in (await rig.press(reply, "Last")).text


async def test_commands_are_registered_once_and_in_one_place(rig):
    first, second = rig.discord.guild_ids
    for scope, syncs in ((0, 1), (0, 1), (first, 3), (first, 3), (second, 5), (0, 7)):
        await rig.start({"DISCORD_GUILD_ID": str(scope or "")})
        await rig.stop()
        assert ([place for place, held in rig.discord.commands.items() if held], rig.discord.syncs) == ([scope], syncs)


@pytest.mark.parametrize(
    ("name", "value"),
    [("DISCORD_TOKEN", ""), ("DISCORD_TOKEN", "wrong"), ("DISCORD_GUILD_ID", "123"), ("DATABASE_URL", "mysql://db")],
)
async def test_a_wrong_setting_ends_in_one_sentence(rig, name, value):
    assert await (await rig.launch(**{name: value})).wait() == 78
    (sentence,) = [line for line in rig.log.splitlines() if " INFO " not in line]
    assert name in sentence


async def test_at_a_terminal_it_asks_for_the_token_and_saves_it(rig):
    keyboard, terminal = pty.openpty()
    await rig.launch(stdin=terminal, DISCORD_TOKEN="")
    await until(lambda: "Paste the token" in rig.log)
    os.write(keyboard, b" typed.token \n")
    await until(lambda: rig.discord.gateway.sessions)
    os.close(keyboard)
    os.close(terminal)
    assert (rig.folder / ".env").read_text() == "DISCORD_TOKEN=typed.token\n"
    assert "typed.token" not in rig.log


async def test_copy_db_backs_up_a_running_bot(rig):
    async def copy(source):
        command = (PYTHON, "-m", "bot", "copy-db", source, "backup.db")
        process = await asyncio.create_subprocess_exec(*command, cwd=rig.folder, stdout=PIPE, stderr=STDOUT)
        return (await process.communicate())[0].decode().strip(), process.returncode

    await rig.start()
    post = await rig.slash("hanoi challenge")
    assert (await copy("nothing.db"))[0].startswith("SOURCE does not exist")
    assert await copy(rig.env["DATABASE_URL"]) == ("Copied 2 rows.", 0)
    await rig.stop()
    await rig.start({"DATABASE_URL": "sqlite:///backup.db"})
    assert "Start `" in str((await rig.press(post, "Answer")).exchange.modal)


async def test_workers_start_when_needed_and_do_not_outlive_a_killed_bot(rig):
    await rig.start()
    await rig.slash("hanoi moves", discs=4)
    bot = psutil.Process(rig.processes[0].pid)
    assert not bot.children()
    assert "Optimal" in (await rig.slash("hanoi check", discs=1, file=Upload("out.txt", b"A -> C"))).text
    children = bot.children()
    assert children
    await rig.stop(signal.SIGKILL)
    await until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_quick_restart_waits_before_it_logs_in(rig):
    await rig.start({"SECONDS_BETWEEN_STARTS": "600"})
    await rig.stop(signal.SIGKILL)
    await rig.launch(SECONDS_BETWEEN_STARTS="600")
    await until(lambda: "because the last start" in rig.log)
    assert len(rig.discord.gateway.sessions) == 1
    assert await rig.stop() == [0]
