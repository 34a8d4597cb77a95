import time

import pytest
from playwright.sync_api import expect

from bot.group.posting.publisher import POLL_SECONDS
from tests.support.browser import CHROMIUM, demo, say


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
        page.locator("#channel-composer-input").press_sequentially("/hanoi review", delay=20)
        page.wait_for_timeout(700)
        page.keyboard.press("Enter")
        expect(page.get_by_text("+2 options")).to_be_visible()
        expect(page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport()


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_slips_get_plain_answers_and_a_typed_command_opens_its_box():
    expect.set_options(timeout=30_000)
    with demo() as (page, _):
        messages = page.locator("#channel-message-list")
        for text in ("Hanoi Bot", "study the Tower of Hanoi"):
            expect(messages).to_contain_text(text)
        say(page, "/hanoi moves 3 rule:cyclic")
        expect(messages).to_contain_text("Did you mean rules?")
        say(page, "/hanoi-admin daily channel:#hanoi time:9:00")
        expect(messages.locator("[data-message-id]").filter(has_text="The schedule is set")).to_contain_text("#hanoi")
        page.locator("#viewer-picker").select_option(label="Pupil 1")
        expect(messages).not_to_contain_text("The schedule is set")  # which only the organiser sees
        page.wait_for_timeout(1000)  # the page empties its message box when it has changed the viewer
        page.locator("#channel-composer-input").press_sequentially("/hanoi-admin report", delay=20)
        page.wait_for_timeout(700)
        page.keyboard.press("Enter")
        expect(messages).to_contain_text("that command is for organisers")
        say(page, "/hanoi check discs:3")
        expect(page.get_by_text("Check a solution")).to_be_visible()
        page.wait_for_timeout(800)
        page.get_by_role("button", name="Cancel").click()
        page.wait_for_timeout(1600)
        assert not page.get_by_text("Check a solution").is_visible()
