"""These ids are in members' channels for good. Add to them; never change them."""

from dataclasses import astuple

import discord
import pytest

from bot.app.features import FEATURES
from bot.core.feature import Feature
from bot.core.router import Router
from bot.core.triggers import Trigger
from bot.errors import RefusalError, StartError

RELEASED = {
    "moves:public:cyclic:3": ("public", "cyclic", 3),
    "moves:private:classic:8": ("private", "classic", 8),
    "cost:public": ("public", None),
    "cost:private": ("private", None),
    "cost:edit": ("edit", None),
    "edit": (),
    "page:1152921504606846975:L": (2**60 - 1, "L"),
    "jump": (),
    "whatif": (),
    "debug:count": ("count",),
    "goto": (None,),
    "fix:moves:public:classic:3": ("moves:public:classic:3",),
    "fix:challenge::medium:1440:": ("challenge::medium:1440:",),
    "animate:0": (0,),
    "download:7": (7,),
    "why": (),
    "check": (),
    "play:0": (False,),
    "play:1": (True,),
    "game:02:2.1.a..9": ("02", "2.1.a..9"),
    "game:hint:....1": ("hint", "....1"),
    "challenge::medium:1440:": (None, "medium", 1440, None),
    "challenge:total:hard:90:0": ("total", "hard", 90, False),
    "post:999999999999": (999999999999,),
    "progress:5": (5, False),
    "end:5": (5,),
    "results:5": (5,),
    "answer:5": (5,),
    "answered:5": (5,),
    "hint:5": (5,),
    "try:5": (5,),
    "run:5:undo:2.1.a..9": (5, "undo", "2.1.a..9"),
    "board:all:2:N": ("all", 2, "N"),
    "board:season:0:F": ("season", 0, "F"),
    "forget": (),
    "animate:0:1": (0, True),
    "board:season:0:F:2": ("season", 0, "F", 2),
    "calls:17": (17,),
    "catchup:5": (5,),
    "caughtup:5": (5,),
    "drill:5:total:0:1": (5, "total", 0, True),
    "drilled:5:predict:3:0": (5, "predict", 3, False),
    "drillhint:5:total:0:1": (5, "total", 0, True),
    "drillplay:5:shortest:0:1": (5, "shortest", 0, True),
    "drillrun:5:shortest:0:1:02:2.1.a..9": (5, "shortest", 0, True, "02", "2.1.a..9"),
    "drillwhy:5:total:0:1": (5, "total", 0, True),
    "duel:1:5": (True, 5),
    "help": (),
    "hide:1": (True,),
    "learn:4:3:1": (4, 3, 1),
    "lesson:10": (10,),
    "paste:cost:1": ("cost", 1),
    "pastecode": (),
    "pasted:cost:1": ("cost", 1),
    "plan:5": (5,),
    "planmove:5:2:L": (5, 2, "L"),
    "planned:5:1": (5, True),
    "planremove:5": (5,),
    "plans:1:N": (1, "N"),
    "plantake:predict:easy:4:77": ("predict", "easy", 4, 77),
    "plantitle:5": (5,),
    "plantitled:5": (5,),
    "practice:": (None,),
    "practice:total": ("total",),
    "progress:5:1": (5, True),
    "regoal:1": (1,),
    "rematch:5": (5,),
    "resign:5": (5,),
    "reveal": (),
    "review": (),
    "share:0123456789abcdef:40": ("0123456789abcdef", 40),
    "stack:2:N": (2, "N"),
    "stackgoto": (None,),
    "stackjump": (),
    "suggest:total:hard": ("total", "hard"),
    "tests:moves": ("moves",),
    "total": (),
    "trace": (),
    "tracepage:1:N": (1, "N"),
    "whypage:1:N": (1, "N"),
    "whytable": (),
    "end:5:1": (5, True),
    "everyone": (),
    "practice:total:2": ("total", 2),
    "sharecalls:3": (3,),
    "sharewhy:0": (0,),
    "open": (),
    "planexport": (),
    "share:0123456789abcdef:40:4": ("0123456789abcdef", 40, 4),
    "unhide:5": (5,),
    "plancourse": (),
    "planfile:5": (5,),
    "planreplace:5": (5,),
    "planreplace:5:1": (5, True),
    "planreplace:5:1:1:0123456789abcdef": (5, True, True, "0123456789abcdef"),
    "progress:5:1:20": (5, True, 20),
    "resign:5:1": (5, True),
}


def router(*extra):
    return Router(discord.Client(intents=discord.Intents.none()), None, [*FEATURES, *extra])


@pytest.mark.parametrize(("custom_id", "arguments"), RELEASED.items())
def test_a_released_id_keeps_its_meaning(custom_id, arguments):
    trigger = router().parse(custom_id)
    assert (astuple(trigger)[: len(arguments)], trigger.custom_id) == (arguments, custom_id)


def test_every_trigger_is_pinned():
    names = {handling.trigger.name for feature in FEATURES for handling in feature.triggers}
    assert names | {"fix"} == {custom_id.partition(":")[0] for custom_id in RELEASED}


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
