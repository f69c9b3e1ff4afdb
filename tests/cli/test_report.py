"""The HTML report in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

pytestmark = pytest.mark.skipif(not CHROMIUM and "LINKSIFT_NEEDS_CHROMIUM" not in os.environ, reason="needs Chromium")

HOSTILE = """<a href="https://evil.example/">https://bank.example</a><a href="javascript:alert(1)">run</a>
<a href="https://example.org/">&lt;/script>&lt;img src=x onerror=alert(1)></a>"""


def test_fifty_thousand_rows_can_be_searched_filtered_and_sorted(command, tree):
    log = "".join(f"https://site{number % 7}.example/{number}\n" for number in range(50_000))
    folder = tree({"in/a.log": log, "in/b.html": HOSTILE, "in/c.pdf": "%PDF-1.7\n"})
    assert command("in", "--rejected", "-o", "report.html")[0] == 2
    address, events = (folder / "report.html").as_uri(), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.on("request", lambda request: events.append(request.url))
        for event in ("dialog", "pageerror", "console"):
            page.on(event, events.append)
        page.goto(address)
        cells = page.locator("#rows td:first-child")

        assert page.locator("#totals b").all_inner_texts() == ["3", "50,002", "50,002", "9", "1", "1"]
        assert page.locator("#chart .bar").count() == 9
        assert "c.pdf" in cells.first.inner_text()
        assert (cells.nth(1).inner_text(), cells.count()) == ("https://evil.example/", 100)

        page.fill("#search", "ONERROR")
        assert page.locator("#rows td").nth(1).inner_text() == "</script><img src=x onerror=alert(1)>"
        page.fill("#search", "")

        page.select_option("#status", "rejected")
        assert (cells.all_inner_texts(), page.locator("#rows a").count()) == (["javascript:alert(1)"], 0)
        page.select_option("#status", "")

        page.click("#chart >> text=site3.example")
        page.dblclick("th >> text=URL")
        assert page.locator("#rows a").first.get_attribute("href") == "https://site3.example/49997"
        page.click("#next")
        assert page.inner_text("#count") == "101–200 of 7,143"
    assert events == [address]
