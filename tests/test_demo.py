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
from bot.puzzles.options import EXAMPLES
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
    expect.set_options(timeout=30_000)
    with demo(390, 844) as (page, _):
        newest = page.locator("#channel-message-list [data-message-id]").last

        def press(label):
            expect(page.get_by_role("button", name="Send", exact=True)).to_be_enabled()
            newest.get_by_role("button", name=label, exact=True).click()

        def are_in_view(*texts):
            for text in texts:
                expect(newest.get_by_text(text).last).to_be_in_viewport(ratio=1)

        for matrix in reversed(EXAMPLES.values()):
            before = newest.get_attribute("data-message-id")
            say(page, f"/hanoi cost 3 {matrix}")
            expect(newest).not_to_have_attribute("data-message-id", before)
            are_in_view("Minimum cost: ", "Download")
        press("Next")
        are_in_view("page 2 of 3", "Minimum cost: 19", "Download")
        press("Edit")
        page.get_by_label("What each move costs").fill("0 1 2; 2 0 1; 3 2 0")
        page.get_by_role("button", name="Submit").click()
        are_in_view("Minimum cost: 12", "The route has changed", "Download")
        expect(newest.locator("img[alt^='Tower of Hanoi']")).to_have_count(0)
        press("Why?")
        are_in_view("Why 12?", "The direct route wins", "Page 1 of")
        say(page, "/hanoi learn 10")
        press("2")
        are_in_view("Right: 2", "Continue")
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
