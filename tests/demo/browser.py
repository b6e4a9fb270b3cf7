"""Headless Chromium on the demo's page, at the width of a phone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "There is no Chromium on PATH"

PHONE_WIDTH = 390

_PATIENCE_MS = 60_000
_STAY_LOCAL = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Tab:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    async def until_idle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")

    async def press(self, label):
        """Press the latest button whose label has these words, and wait for a new message."""
        button = self.messages.get_by_role("button", name=label).last
        await button.wait_for()
        await self.until_idle()
        shown = await self.messages.count()
        await button.click()
        await self.messages.nth(shown).wait_for()
        await self.until_idle()

    async def view_as(self, name):
        await self.until_idle()
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await self.page.locator("#viewer-picker").select_option(label=name)
        await self.until_idle()


@asynccontextmanager
async def open_tab(url, *, height=800, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_LOCAL)
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(_PATIENCE_MS)
        await page.goto(url)
        tab = Tab(page)
        await tab.until_idle()
        yield tab
        await browser.close()
