"""These ids are in members' channels for good. Add to them; never change them."""

from dataclasses import astuple

import discord
import pytest

from bot.app.features import FEATURES
from bot.core.feature import Feature
from bot.core.router import Router
from bot.core.triggers import Trigger
from bot.errors import RefusalError, StartError
from tests.support.buttons import RELEASED


def router(*extra):
    return Router(discord.Client(intents=discord.Intents.none()), None, [*FEATURES, *extra])


@pytest.mark.parametrize(("custom_id", "arguments"), RELEASED.items())
def test_a_released_id_keeps_its_meaning(custom_id, arguments):
    trigger = router().parse(custom_id)
    assert (astuple(trigger)[: len(arguments)], trigger.custom_id) == (arguments, custom_id)


def test_every_trigger_is_pinned():
    names = {handling.trigger.name for feature in FEATURES for handling in feature.triggers}
    assert names | {"fix", "fixbox"} == {custom_id.partition(":")[0] for custom_id in RELEASED}


@pytest.mark.parametrize(
    "custom_id", ["nothing", "page", "page:x:N", "page:-1:N", "board:year:0:N", "jump:1", "lesson:99", "learn:1:9"]
)
def test_any_other_id_is_out_of_date(custom_id):
    with pytest.raises(RefusalError, match="don't know that"):
        router().parse(custom_id)


def test_two_triggers_of_one_name_stop_the_start():
    class Twin(Trigger, name="page"):
        pass

    (feature := Feature()).on(Twin)(print)
    with pytest.raises(StartError, match="'page'"):
        router(feature)
