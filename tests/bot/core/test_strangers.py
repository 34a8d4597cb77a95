"""Every command and route of the registry, tried by someone who should not get far with it."""

import pytest
from sqlalchemy import select

from bot.app.features import FEATURES
from bot.core.forms import FormTrigger
from bot.db import tables
from tests.support.buttons import RELEASED, press_id
from tests.support.databases import contents

TRIGGERS = [handling.trigger for feature in FEATURES for handling in feature.triggers]
FORMS = {trigger.name for trigger in TRIGGERS if issubclass(trigger, FormTrigger)}
BUTTONS = [custom_id for custom_id in RELEASED if custom_id.partition(":")[0] not in FORMS]


async def test_every_admin_command_refuses_a_member(world, monkeypatch):
    monkeypatch.setattr("simcord.actors._check_command_access", lambda *_: None)  # a server may show them to anyone
    values = {"channel": world.channel, "time": "9:00", "name": "Spring", "member": "student2"}
    before = await world.bot.database.read(contents)
    for command in (command for feature in FEATURES for command in feature.admin_commands):
        options = {one.name: values[one.name] for one in command.parameters if one.required}
        reply = await world.slash(f"hanoi-admin {command.name}", **options)
        assert reply.private
        assert "That is for organisers" in reply.text, command.name
    assert await world.bot.database.read(contents) == before


async def test_no_button_lets_a_stranger_change_a_challenge(world):
    await world.challenge(kind="total")
    await world.challenge(discs=2)
    await world.press(await world.challenge(discs=4), "Add to plan", world.host)
    await world.slash("hanoi duel", opponent=world.other)

    def rows(connection):
        return connection.execute(select(tables.challenges).order_by("id")).all()

    before, stranger = await world.bot.database.read(rows), world.members[4]
    message = await world.slash("hanoi moves", discs=3)
    assert len(before) == 4
    for custom_id in (one for one in BUTTONS if "5" in one.split(":") or one.startswith("post:")):
        for row in before:
            forged = ":".join(str(row.id) if part in ("5", "999999999999") else part for part in custom_id.split(":"))
            await press_id(world, message, forged, stranger)
            assert await world.bot.database.read(rows) == before, custom_id


@pytest.mark.parametrize("value", ["0", "99", "9" * 30, ""])
async def test_every_button_answers_a_bad_value_without_a_fault(world, value):
    """The `world` fixture fails on any logged error."""
    message = await world.slash("hanoi moves", world.host, discs=3)
    for custom_id in BUTTONS:
        parts = custom_id.split(":")
        for place in range(1, len(parts)):
            forged = ":".join([*parts[:place], value, *parts[place + 1 :]])
            result = await press_id(world, message, forged, world.host)
            assert result.modal or result.response or result.followups, forged


@pytest.mark.parametrize("options", [{"discs": 500}, {"discs": 3, "pegs": 5}, {"discs": 2, "goal": "A"}])
async def test_every_button_answers_on_a_message_that_it_was_not_made_for(world, options):
    message = await world.slash("hanoi moves", **options)
    for custom_id in BUTTONS:
        result = await press_id(world, message, custom_id, world.me)
        assert result.modal or result.response or result.followups, custom_id
