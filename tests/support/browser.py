"""The demo as a real process, in a real browser."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def demo(width=1000, height=900, temporary_folder=None):
    """The page and the process, which starts as a shell starts one in the background: with Ctrl-C ignored."""
    command, ignore = [sys.executable, "-m", "bot.demo"], lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
    environment = {**os.environ, "TMPDIR": str(temporary_folder)} if temporary_folder else None
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=ignore, env=environment) as process,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(process.stdout.readline().split()[1])
            page.wait_for_selector("#channel-composer-input")
            yield page, process
        finally:
            process.terminate()  # so that it deletes its folder
            try:
                process.wait(30)
            finally:
                process.kill()


def enter(page, line):
    """Type a line and press Enter, once the page is ready for it."""
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_enabled(timeout=30_000)
    page.locator("#channel-composer-input").fill(line)
    page.keyboard.press("Enter")


def say(page, line):
    enter(page, line)
    expect(page.locator("#channel-composer-input")).to_have_value("", timeout=30_000)
