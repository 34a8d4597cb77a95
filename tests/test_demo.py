import re
import signal
import time

import pytest
from playwright.sync_api import expect

from bot.demo import scene
from bot.features.help import commands as help_
from bot.features.learn.commands import LESSONS
from bot.group.posting.publisher import POLL_SECONDS
from bot.group.welcome.cards import welcome
from tests.support.browser import CHROMIUM, demo, enter, say

ASK_FOR_AN_OPTION = {"/hanoi duel", "/hanoi check", "/hanoi-admin hide"}
OPEN_A_BOX = {"/hanoi review"}


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_a_newcomers_first_minute():
    expect.set_options(timeout=30_000)
    with demo() as (page, process):
        messages = page.locator("#channel-message-list")
        for text in ("Welcome to the demo", "Pupil 2", "Warm-up", "Play"):
            expect(messages).to_contain_text(text)
        expect(messages.get_by_text("Welcome to the demo")).to_be_in_viewport()
        for line, title in (
            ("/hanoi check 3 AC AC BC AC BC BC AC", "first recursive call"),
            ("/Hanoi review bug.py", "hanoi(n-1, a, c, b)"),
            ("/hanoi check 1 A -> C Total moves: 8", "Optimal: 1 move"),
            ("/hanoi-admin report", "2 × never trying the detour"),
            ("/hanoi moves discs:5", "31 moves"),
            ("/hanoi cost discs:3 matrix:0 1 2; 2 0 1; 3 2 0", "Minimum cost: 12"),
            ("/hanoi moves 12", "4,095 moves"),
        ):
            say(page, line)
            expect(messages).to_contain_text(title)
            expect(messages.locator("[data-message-id]").filter(has_text=title).last).to_be_in_viewport(ratio=0.3)
        started, number = time.monotonic(), 1
        while time.monotonic() < started + 3 * POLL_SECONDS and number < 250:
            page.get_by_role("button", name="Next").last.click()
            number += 1
            expect(messages).to_contain_text(f"page {number} of 256")
        process.terminate()
        assert process.wait(30) == 0


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_on_a_phone_the_answer_and_send_are_in_view():
    with demo(390, 700) as (page, _):
        say(page, "/hanoi cost 5 0 1 2; 2 0 1; 3 2 0")
        expect(page.locator("#channel-message-list").get_by_text("Minimum cost: ").last).to_be_in_viewport(
            timeout=30_000
        )
        enter(page, "/hanoi cost")
        page.get_by_label("discs, required").fill("3")
        page.get_by_label("matrix, required").focus()
        expect(page.get_by_role("option", name="A → C is expensive")).to_be_visible(timeout=30_000)
        expect(page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport()


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_slips_get_plain_answers_and_a_typed_command_opens_its_box():
    expect.set_options(timeout=30_000)
    with demo() as (page, _):
        messages = page.locator("#channel-message-list")
        for text in ("Hanoi Bot", "study the Tower of Hanoi"):
            expect(messages).to_contain_text(text)
        for line, answer in (
            ("/hanoi moves 3 rule:cyclic", "Did you mean rules?"),
            ("/hanoi review hanoi.py", "knows only bug.py by name"),
            ("/hanoi cost 3", "add matrix: and its value"),
            ("/hanoi moves 0", "discs must be at least 1"),
            ("/hanoi moves 3 rules:round", "rules takes one of classic, cyclic, adjacent"),
            ("/hanoi moves 3 private:ture", "private takes true or false"),
            ("/hanoi help me", "has no options"),
            ("/hanoi-admin organisers role:@Nobody", "role takes one of Staff, Tutors"),
            ("  /hanoi moves 6", "63 moves"),
        ):
            say(page, line)
            expect(messages).to_contain_text(answer)
        say(page, "/hanoi-admin daily channel:#hanoi time:9:00")
        expect(messages.locator("[data-message-id]").filter(has_text="The schedule is set")).to_contain_text("#hanoi")
        page.locator("#viewer-picker").select_option(label="Pupil 1")
        expect(messages).not_to_contain_text("The schedule is set")  # which only the organiser sees
        page.wait_for_timeout(1000)  # the page empties its message box when it has changed the viewer
        say(page, "/hanoi-admin report")
        expect(messages).to_contain_text("that command is for organisers")
        say(page, "/hanoi check discs:3")
        expect(page.get_by_text("Check a solution")).to_be_visible()
        page.wait_for_timeout(800)
        page.get_by_role("button", name="Cancel").click()
        page.wait_for_timeout(1600)
        assert not page.get_by_text("Check a solution").is_visible()
        expect(messages).to_contain_text("Open the box")
        page.locator("#viewer-picker").select_option(label="Organiser")
        expect(messages).to_contain_text("The schedule is set")
        expect(messages).not_to_contain_text("Open the box")


def named_commands():
    """Every command in the two welcomes, the help and the lessons, as it is written there."""
    texts = [scene._WELCOME, welcome().embeds[0].description, *help_._SECTIONS.values(), *help_._DETAILS.values()]
    return list(dict.fromkeys(re.findall(r"`(/hanoi[^`]*)`", "\n".join([*texts, repr(LESSONS)]))))


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_every_command_that_the_bot_names_runs_and_the_demo_leaves_nothing_behind(tmp_path):
    expect.set_options(timeout=30_000)
    lines = sorted(named_commands(), key=OPEN_A_BOX.__contains__)  # after Cancel, simcord lists no members
    assert {"/hanoi practice", "/hanoi review bug.py", "/hanoi moves discs:3"} < set(lines)
    with demo(390, 844, temporary_folder=tmp_path) as (page, process):
        newest = page.locator("#channel-message-list [data-message-id]").last
        box = page.locator("#modal-root").get_by_role("button", name="Cancel")
        for line in lines:
            before = newest.get_attribute("data-message-id")
            enter(page, line)
            if line in ASK_FOR_AN_OPTION:
                expect(page.locator(".command-pill").first).to_be_visible()
                if line == "/hanoi duel":
                    expect(page.locator(".command-suggestion", has_text="Pupil 1")).to_be_visible()
                page.get_by_role("button", name="Exit command mode").click()
            elif line in OPEN_A_BOX:
                box.click()
                expect(box).to_be_hidden()
            else:
                expect(newest, line).not_to_have_attribute("data-message-id", before)
                expect(newest.locator(".embed-card").first, line).to_be_visible()
        assert list(tmp_path.glob("hanoi-demo-*"))
        process.send_signal(signal.SIGHUP)  # as when its terminal is closed
        assert process.wait(30) == 0
    assert not list(tmp_path.glob("hanoi-demo-*"))
