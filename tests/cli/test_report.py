"""The HTML report in a real browser, held to the CSV of the same documents."""

import csv
import io
import os
import re
from contextlib import chdir

import pytest
from browser import CHROMIUM, chromium
from builders import ROOT, scanned_pdf
from playwright.sync_api import expect

from linksift._cli import main
from linksift._cli.formats.html.causes import CAUSES

pytestmark = pytest.mark.skipif(not CHROMIUM and "LINKSIFT_NEEDS_CHROMIUM" not in os.environ, reason="needs Chromium")

WRAPPER = "https://www.google.com/url?q=https://example.org/wrapped"
FILES = {
    "a.log": "".join(f"https://site{number % 7}.example/{number}\n" for number in range(1400)),
    "b.txt": "".join(f"https://shop{number}t.com/\n" for number in range(250)) + "https://t.co/a",
    "c.html": f"""<p>Pay at <a href="http://3405803783/">https://bank.example</a> today.
        <a href="https://example.org/café">&lt;/script>&lt;img src=x onerror=alert(1)></a>
        <a href="{WRAPPER}">=1+1;=2 {"long " * 100}end</a> <a href="next.html">Next</a>""",
    "d.html": '<a href="https://bank.example@evil.example/">a</a> <a href="file://server/share">b</a>',
    "e.pdf": scanned_pdf(37),
    "f.pdf": "%PDF-1.7\n",
    "g.txt": "No link.",
    "h.png": b"\x89PNG",
    ".i.txt": "https://example.org/hidden",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("report")
    (top / "in").mkdir()
    for name, content in FILES.items():
        (top / "in" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with chdir(top):
        same = ["in", "--unwrap", "-q", "-j", "1"]
        main([*same, "--password", "hunter2", "-o", "report.html"])
        main([*same, "--rejected", "--relative", "--context", "-o", "links.csv"])
        main(["in/d.html", "--online", "-q", "--no-cache", "-o", "rejected.html"])  # so nothing is sent
    return top


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, folder):
    """No test may see a request, a dialog or an error."""
    events = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        opened = context.new_page()
        opened.on("request", lambda request: request.url.startswith(folder.as_uri()) or events.append(request.url))
        for event in ("dialog", "pageerror", "console"):
            opened.on(event, events.append)
        opened.goto((folder / "report.html").as_uri())
        yield opened
    assert events == []


@pytest.fixture(scope="module")
def records(folder):
    return [row for row in rows_of((folder / "links.csv").read_bytes()) if row["url"]]


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return rows_of(download.value.path().read_bytes())


def expect_count(page, count):
    expect(page.locator("#count")).to_have_text(re.compile(rf"(?:^| of ){count} \w+$"))


def expect_urls(page, *urls):
    expect(page.locator("#rows .url .url")).to_have_text(list(urls))


def test_every_flag_reason_and_warning_has_a_sentence():
    tables = (ROOT / "docs/records.md").read_text("utf-8").partition("## Reasons")[2]
    names = {name for cell in re.findall(r"(?m)^\| (`.*?) \|", tables) for name in re.findall("`(.*?)`", cell)}
    assert len(names) > 30
    assert names - CAUSES.keys() == set()


def test_it_says_how_it_was_made_and_what_needs_a_look(page):
    assert re.search(r"\d{4}-\d\d-\d\d.* in --unwrap .*--password '\*\*\*'", page.inner_text("#about"))
    assert page.locator("#totals b").all_inner_texts() == ["9", "1,657", "262", "3", "2", "2", "2"]
    expect(page.locator("#attention li", has_text="Scanned pages")).to_contain_text("1 document")


def test_rejected_links_alone_are_no_all_clear(page, folder):
    page.goto((folder / "rejected.html").as_uri())
    assert page.locator("#attention b.alarm").count() == 2
    page.select_option("#state", "skipped")
    expect_urls(page, "https://***@evil.example/", "file://server/share")
    page.select_option("#state", "alive")
    expect_count(page, 0)


@pytest.mark.parametrize(
    ("view", "selector"),
    [
        ("links", "#totals a"),
        ("links", "#attention a"),
        ("links", "#chart a"),
        ("documents", "#rows .count a"),
        ("domains", "#rows tr:nth-child(-n+3) .count a"),
    ],
)
def test_every_number_leads_to_that_many_rows(page, view, selector):
    page.click(f"#view-{view}")
    expect(page.locator("#table")).to_have_class(view)
    leads = page.locator(selector).evaluate_all(
        "all => all.map(a => [a.href, (a.querySelector('.amount') ?? a).innerText])"
    )
    assert leads
    for address, text in leads:
        page.goto(address)
        expect_count(page, text.split()[0])


def test_a_document_shows_its_links_in_order_or_why_it_has_none(page, records):
    page.click("#view-documents")
    page.click("text=in/c.html")
    expect_urls(page, *(row["url"] for row in records if row["source"] == "in/c.html"))
    page.go_back()
    page.click("a:text-is('in/e.pdf')")
    expect(page.locator("#document li")).to_have_text([re.compile("pages 1 to 37")])
    expect(page.locator("#empty")).to_have_text("No link was found in this document.")


@pytest.mark.parametrize(
    ("search", "url"),
    [
        ("t.co", "https://t.co/a"),
        ("https://site1.example/1", "https://site1.example/1"),
        ("café", "https://example.org/caf%C3%A9"),
        ("3405803783", "http://203.0.113.7/"),
    ],
)
def test_search_is_exact_and_knows_links_as_written(page, search, url):
    page.fill("#search", search)
    expect_urls(page, url)


def test_quotes_search_for_text_and_any_domain_can_be_chosen(page):
    page.fill("#search", '"t.co"')
    expect_count(page, 251)
    page.fill("#domain", "shop249t.com")
    page.press("#domain", "Enter")
    expect_urls(page, "https://shop249t.com/")


def test_suspicious_links_are_not_clickable_and_text_stays_text(page):
    page.select_option("#status", "suspicious")
    expect_count(page, 3)
    assert page.locator("#rows .url a").count() == 0
    page.select_option("#status", "")
    page.fill("#search", "ONERROR")
    expect(page.locator("#rows .text")).to_have_text(["</script><img src=x onerror=alert(1)>"])


def test_a_row_opens_by_keyboard_and_shows_all(page):
    page.select_option("#cause", "unwrapped")
    page.focus("#sort-notes")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    facts = dict(zip(page.locator("dt").all_inner_texts(), page.locator("dd").all_inner_texts(), strict=True))
    assert (facts["Wrapper, as written"], facts["Unwrapped"]) == (WRAPPER, CAUSES["unwrapped"][1])
    assert (facts["Label"].endswith("end"), "end" in page.inner_text("#rows .text")) == (True, False)
    assert "long long" in facts["Context"]


def test_the_download_is_the_commands_csv(page, records):
    assert downloaded(page) == records


def test_copy_download_and_print_give_all_filtered_rows(page, records):
    page.click("#chart >> text=site3.example")
    expect_count(page, 200)
    page.dblclick("#sort-url")
    expected = [row for row in reversed(records) if row["domain"] == "site3.example"]
    assert downloaded(page) == expected
    page.click("#copy")
    expect(page.locator("#count")).to_have_text("Copied 200 rows")
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()[1:]
    assert [line.split("\t")[0] for line in copied] == [row["url"] for row in expected]
    page.evaluate(
        "addEventListener('beforeprint', () => { window.printed = document.querySelectorAll('#rows tr').length })"
    )
    page.pdf()
    assert (page.evaluate("printed"), page.locator("#rows tr").count()) == (200, 100)


def test_the_filter_survives_reload_and_back(page):
    page.select_option("#status", "rejected")
    page.select_option("#cause", "credentials")
    page.reload()
    expect_count(page, 1)
    page.go_back()
    expect_count(page, 2)
    assert (page.input_value("#status"), page.input_value("#cause")) == ("rejected", "")


@pytest.mark.parametrize("view", ["links", "documents", "domains"])
def test_it_fits_a_telephone(page, view):
    page.set_viewport_size({"width": 390, "height": 800})
    page.click(f"#view-{view}")
    expect(page.locator("#table")).to_have_class(view)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
