"""The demo as a real process, in a real browser."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def demo(width=1000, height=900):
    """The page and the process, which starts as a shell starts one in the background: with Ctrl-C ignored."""
    command, ignore = [sys.executable, "-m", "bot.demo"], lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=ignore) as process,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(process.stdout.readline().split()[1])
            page.wait_for_selector("#channel-composer-input")
            yield page, process
        finally:
            process.kill()


def say(page, line):
    page.locator("#channel-composer-input").press_sequentially(line, delay=20)
    page.wait_for_timeout(700)  # the page drops a key that comes while it is still fitting the last reply in
    page.keyboard.press("Enter")
    if line.count(" ") == 1:  # that picked the command from the list
        page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator("#channel-composer-input")).to_have_value("", timeout=30_000)
