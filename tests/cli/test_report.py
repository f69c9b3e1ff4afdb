"""The HTML reports in a real browser. That of a scan is held to the CSV of the same documents."""

import csv
import io
import os
import re
from contextlib import chdir
from email.message import EmailMessage

import pytest
from browser import CHROMIUM, chromium
from builders import ROOT, docx, hyperlink, paragraph, scanned_pdf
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
FAMILY, SECRET = "👩\u200d👩\u200d👧", "k3Jx9QmZ27fLw0Pa"
ODD = {
    "hosts.html": """<a href="https://github.com/a">a</a> <a href="https://gist.github.com/b">b</a>
        <a href="https://bücher.de/">c</a> <a href="//cdn.example.net/d">d</a> <a href="e.html">e</a>""",
    "buttons.html": """<a href="javascript:void(0)">a</a> <a href="javascript:;">b</a> <a href="about:blank">c</a>
        <a href="javascript:pay()">d</a> <a href="whatsapp://send?text=a">e</a>""",
    "labels.html": f"""<meta charset="utf-8"><a href="https://words.example/1">שלום עולם!</a>
        <a href="https://words.example/2">{FAMILY * 31}</a> <a href="https://words.example/3">x{FAMILY * 31}</a>
        <a href="https://words.example/4">a{chr(0x301) * 150}</a> <a href="אבג/דהו">path</a>""",
}
PROJECT = {
    "a.md": f"""# Tides

😀 See <b>[the guide](Guide.md)</b> and [this](gone.md), or https://example.com/?api\\_key={SECRET} too.
[Draft](https://example.com/?token={SECRET}) [Later]({{{{page}}}})
""",
    "guide.md": "# Guide\n\n[Up](a.md#nowhere)\n",
    "b.html": f'<a href="gone.html">a</a> <a href="https://ann:{SECRET}&#64;example.com/">b</a>',
    "torn.docx": b"PK\x03\x04",
    "plan.docx": docx(paragraph(hyperlink("r1")), {"r1": ("hyperlink", f"https://example.com/?token={SECRET}")}),
    "paper.pdf": scanned_pdf(1),
}
MOVED = {"a.md": f"[a](https://old.example/a?token={SECRET}) [b](https://docs.old.example/b)\n"}
MOVE = ["--from", "old.example", "--to", "new.example", "-q", "-j", "1"]


def mail():
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.com", "Plan"
    message.set_content("https://words.example/body")
    message.add_attachment("https://words.example/attached", filename="notes.txt")
    return message.as_bytes()


def fill(folder, files):
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("report")
    for name, files in {"in": FILES, "odd": ODD | {"m.eml": mail()}, "project": PROJECT, "moved": MOVED}.items():
        fill(top / name, files)
    with chdir(top):
        same = ["in", "--unwrap", "-q", "-j", "1"]
        main([*same, "--password", "hunter2", "-o", "report.html"])
        main([*same, "--rejected", "--relative", "--context", "-o", "links.csv"])
        main(["in/d.html", "--online", "-q", "--no-cache", "-o", "rejected.html"])  # so nothing is sent
        main(["odd", "-q", "-j", "1", "-o", "odd.html"])
        main(["odd/hosts.html", "-q", "--mentions", "github.com", "-o", "mentions.html"])
        main(["in/g.txt", "-q", "-o", "empty.html"])
        main(
            [
                "check",
                "project",
                "project/plan.docx",
                "project/torn.docx",
                "absent.md",
                "-q",
                "--no-cache",
                "-o",
                "findings.html",
            ]
        )
        main(["replace", "moved", *MOVE, "-o", "dry.html"])
    return top


@pytest.fixture(scope="module")
def tab(folder):
    """One for all tests, since a new one takes longer than most of them. With it, all that it should not see."""
    events = []
    with chromium() as browser:
        opened = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        opened.set_default_timeout(10_000)
        opened.on("request", lambda request: request.url.startswith(folder.as_uri()) or events.append(request.url))
        for event in ("dialog", "pageerror", "console"):
            opened.on(event, events.append)
        yield opened, events


@pytest.fixture
def show(tab, folder):
    """Loads a report anew. No test may see a request, a dialog or an error."""
    opened, events = tab
    events.clear()
    opened.set_viewport_size({"width": 1280, "height": 720})
    opened.emulate_media(media="null")

    def shown(name, filter=""):
        opened.goto("about:blank")
        opened.goto((folder / f"{name}.html").as_uri() + (filter and f"#{filter}"))
        return opened

    yield shown
    assert events == []


@pytest.fixture
def page(show):
    return show("report")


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


def test_rejected_links_alone_are_no_all_clear(show):
    page = show("rejected")
    assert page.locator("#attention b.alarm").count() == 2
    page.select_option("#state", "skipped")
    expect_urls(page, "https://***@evil.example/", "file://server/share")
    page.select_option("#state", "alive")
    expect_count(page, 0)


@pytest.mark.parametrize(
    ("name", "filter", "selector"),
    [
        ("report", "", "#totals a, #attention a, #chart a:nth-child(-n+2)"),
        ("report", "view=documents", "#rows .count a"),
        ("odd", "view=domains", "#rows .count a"),
        ("odd", "view=domains&domain=gist.github.com", "#rows .count a"),
        ("findings", "view=files", "#totals a, .causes a, #rows .count a"),
        ("findings", "view=rules", "#chart a, #rows .count a"),
        ("dry", "view=documents", "#totals a, .causes a, #chart a, #rows .count a"),
    ],
)
def test_every_number_leads_to_that_many_rows(show, name, filter, selector):
    page = show(name, filter)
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
    page.click("#rows >> text=in/e.pdf >> nth=0")
    expect(page.locator("#document li")).to_have_text([re.compile("pages 1 to 37")])
    expect(page.locator("#empty")).to_contain_text("was not fully read")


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


def test_copy_and_download_give_all_filtered_rows_and_print_one_page(page, records):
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
    assert (page.evaluate("printed"), page.locator("#printed").is_visible()) == (100, False)
    page.emulate_media(media="print")
    expect(page.locator("#printed")).to_be_visible()
    assert page.inner_text("#printed") == "Only page 1 of 2 is printed. Download CSV has all 200 links."


def test_the_filter_survives_reload_and_back(page):
    page.select_option("#status", "rejected")
    page.select_option("#cause", "credentials")
    page.reload()
    expect_count(page, 1)
    page.go_back()
    expect_count(page, 2)
    assert (page.input_value("#status"), page.input_value("#cause")) == ("rejected", "")


def cells(page, column):
    return [text.strip() for text in page.locator(f"#rows td.{column}").all_inner_texts()]


def totals(page):
    return [" ".join(text.split()) for text in page.locator("#totals a").all_inner_texts()]


@pytest.mark.parametrize(
    ("filter", "column", "found"),
    [
        ("view=documents&search=github.com", "source", "odd/hosts.html"),
        ("view=documents&search=gist.git", "source", "odd/hosts.html"),
        ("view=domains&search=gist.github.com", "domain", "github.com"),
        ("view=domains&search=gist", "domain", "github.com"),
        ("view=domains&search=büch", "domain", "xn--bcher-kva.de"),
    ],
)
def test_documents_and_domains_are_found_by_their_links(show, filter, column, found):
    assert cells(show("odd", filter), column) == [found]


def test_the_domain_box_takes_a_url_and_finds_a_link_without_a_scheme(show):
    page, github = show("odd"), ["https://github.com/a", "https://gist.github.com/b"]
    for typed, urls in {
        "https://github.com": github,
        "bücher.de": ["https://xn--bcher-kva.de/"],
        "GitHub.com/": github,
        "cdn.example.net": ["//cdn.example.net/d"],
    }.items():
        page.fill("#domain", typed)
        expect_urls(page, *urls)


@pytest.mark.parametrize("held", [0, 250])
def test_a_click_right_after_typing_acts_and_keeps_what_was_typed(show, held):
    page = show("odd", "view=links")
    page.hover("#view-documents")
    page.fill("#domain", "github.com")
    page.mouse.down()
    page.wait_for_timeout(held)  # past the pause after which typing is applied
    page.mouse.up()
    assert cells(page, "source") == ["odd/hosts.html"]


def test_counts_follow_the_filter(show):
    page = show("odd", "view=documents&domain=github.com")
    assert cells(page, "count") == ["2", "0"]
    assert [row["links"] for row in downloaded(page)] == ["2"]
    page = show("odd", "domain=example.net")
    assert page.locator("#cause option").all_inner_texts() == ["Any", "Relative (1)"]


def test_where_no_server_was_asked_nothing_is_said_of_dead_links(show):
    shown = totals(show("rejected"))
    assert "2 not checked" in shown
    assert not any("dead" in each for each in shown)


def test_a_placeholder_is_not_suspicious_but_a_script_is(show):
    expect_urls(show("odd", "status=suspicious"), "javascript:pay()")
    expect_count(show("odd", "cause=nowhere"), 3)


def test_an_attachment_is_a_document_and_its_mail_still_has_its_links(show):
    page = show("odd", "view=documents&search=m.eml")
    assert cells(page, "source") == ["odd/m.eml", "odd/m.eml!/notes.txt"]
    assert cells(page, "count") == ["2", "0", "1", "0"]
    page.click("text=notes.txt")
    expect_urls(page, "https://words.example/attached")


def test_an_empty_table_says_why(show):
    assert re.fullmatch("This document could not be read: .+", show("report", "doc=in/f.pdf").inner_text("#empty"))
    assert show("report", "doc=in/g.txt").inner_text("#empty") == "No link was found in this document."
    assert show("report", "doc=gone.txt").inner_text("#empty") == "This report has no document of that name."
    assert show("empty").inner_text("#empty") == "This report has no links."


def test_one_document_is_singular(show):
    assert totals(show("empty"))[:2] == ["1 document", "0 links"]


def test_a_bookmark_finds_its_document_in_a_report_of_more_files(show):
    page = show("rejected", "view=documents")
    page.click("text=in/d.html >> visible=true >> nth=-1")
    assert show("report", page.url.partition("#")[2]).inner_text("#document h3").startswith("in/d.html")


def test_back_returns_to_the_same_scroll_position(show):
    page = show("report", "view=links")
    link = page.locator("#rows .place a").nth(70)
    link.scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    link.click()
    assert page.evaluate("scrollY") < before - 1000
    page.go_back()
    assert page.evaluate("scrollY") == before


@pytest.mark.parametrize("name", ["report", "odd", "findings", "dry"])
def test_every_view_is_readable_at_every_width_and_in_print(show, name):
    page = show(name)
    for view in page.locator("#views a").evaluate_all("all => all.map(a => a.id)"):
        page.dispatch_event(f"#{view}", "click")
        for width, media in ((374, "screen"), (700, "screen"), (840, "screen"), (700, "print")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(media=media)
            wide, narrowest, captions = page.evaluate("""() => {
                const cells = [...document.querySelectorAll("#rows td:not(.count, .status, :empty)")];
                return [document.documentElement.scrollWidth, Math.min(...cells.map(each => each.offsetWidth)),
                    cells.every(each => getComputedStyle(each, "::before").content === `"${each.dataset.title}"`)];
            }""")
            assert (wide, narrowest > 110, captions) == (width, True, width < 840 and media == "screen"), (view, media)


def test_labels_and_paths_are_in_order_and_whole(show):
    page = show("odd", "doc=odd/labels.html")
    assert page.locator("#rows .text bdi").first.evaluate("node => getComputedStyle(node).direction") == "rtl"
    assert [label.replace(FAMILY, "") for label in cells(page, "text")[1:3]] == ["…", "x…"]
    assert page.locator("#rows .text").nth(3).evaluate("node => getComputedStyle(node).overflowY") == "clip"
    lefts = page.locator("#rows .url bdi").evaluate_all("all => all.map(node => node.getBoundingClientRect().left)")
    assert (len(lefts), lefts) == (3, sorted(lefts))


def test_the_keyboard_can_skip_and_page_and_its_focus_stays_in_sight(page):
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#view-links")).to_be_focused()
    page.locator("[data-step='1']").first.press("Enter")
    expect(page.locator("#count")).to_contain_text("101–200")
    assert page.locator("[data-step='1']").first.bounding_box()["y"] < page.locator("#table").bounding_box()["y"]
    page.focus("#opener-50")
    page.evaluate("scrollBy(0, document.activeElement.getBoundingClientRect().top - 40)")
    page.keyboard.press("Shift+Tab")
    heading = page.locator("th").first.bounding_box()
    assert page.locator(":focus").bounding_box()["y"] >= heading["y"] + heading["height"]


def test_a_mention_is_shown_in_words(show):
    assert cells(show("mentions"), "notes") == ["Links to the domain"] * 2


def test_a_finding_has_its_place_its_source_line_and_its_fix(show):
    page = show("findings", "search=Guide.md&status=fixed_by")
    assert cells(page, "place") == ["project/a.md:3:22"]
    assert (page.inner_text("#rows mark"), cells(page, "fix")) == ("Guide.md", ["guide.md --fix"])
    assert cells(page, "quote")[0].startswith("😀 See <b>[the guide](Guide.md)</b> and")
    assert [(row["line"], row["fix"]) for row in downloaded(page)] == [("3", "guide.md")]
    page = show("findings", "doc=project/plan.docx")
    assert (cells(page, "place"), cells(page, "quote")) == (["project/plan.docx:body paragraph 1"], [""])


def test_findings_are_listed_by_rule_and_by_file(show):
    page = show("findings", "view=rules")
    page.click("#rows >> text=missing-anchor")
    assert cells(page, "place") == ["project/guide.md:3:6"]
    page.click("#view-files")
    page.click("#rows >> text=paper.pdf")
    assert cells(page, "why") == ["file not read: PDF"]


def test_it_says_what_was_not_checked_and_why(show):
    page = show("findings", "view=unchecked")
    whys = dict(zip(cells(page, "place"), cells(page, "why"), strict=True))
    assert whys.keys() == {"absent.md", "project/torn.docx", "project/paper.pdf", "project/a.md:4:62"}
    assert whys["project/a.md:4:62"] == "template placeholders"
    assert "external links, since --online was not given" in page.inner_text("#gaps")


@pytest.mark.parametrize("words", [["check", "project"], ["replace", "moved", *MOVE]])
def test_secrets_are_masked_unless_that_is_turned_off(folder, capsys, words):
    with chdir(folder):
        main([*words, "-f", "html"])
        assert SECRET not in capsys.readouterr().out
        main([*words, "-f", "html", "--no-redact"])
        assert SECRET in capsys.readouterr().out


def test_a_long_line_is_not_cut_inside_a_secret(tmp_path, capsys):
    lines = (
        f"https://example.com/?token={SECRET}&{'b' * gap} [a](gone.md)" for gap in (*range(50, 80), *range(965, 995))
    )
    (tmp_path / "a.md").write_text("\n\n".join(lines))
    main(["check", str(tmp_path / "a.md"), "-f", "html"])
    assert SECRET[-5:] not in capsys.readouterr().out


def test_check_replaces_its_own_report_and_reads_it_as_no_page(tmp_path, capsys):
    fill(tmp_path / "in", {"a.md": "# A\n", "index.html": "<p>Mine</p>"})
    with chdir(tmp_path / "in"):
        assert [main(["check", "-o", name]) for name in ("findings.html", "findings.html", "index.html")] == [0, 0, 2]
    assert capsys.readouterr().err.count("of 2 files") == 2
    assert (tmp_path / "in/index.html").read_text() == "<p>Mine</p>"


def test_replace_shows_old_and_new_what_is_left_and_whether_it_wrote(show, folder):
    page = show("dry")
    assert "dry run" in page.inner_text("#summary")
    assert totals(page)[1:3] == ["1 link would be replaced", "1 place left"]
    assert (cells(page, "url")[0], cells(page, "new")[0]) == tuple(
        f"https://{age}.example/a?token=***" for age in ("old", "new")
    )
    assert [bool(re.search("needs a move of its own", why)) for why in cells(page, "why")] == [False, True]
    fill(folder / "written", MOVED)
    main(["replace", str(folder / "written"), *MOVE, "--write", "-o", str(folder / "written.html")])
    page = show("written")
    assert (totals(page)[1], "dry run" in page.inner_text("#summary")) == ("1 link replaced", False)
