import json
import os

import pytest
from builders import pdf, pdf_link, pdf_text, zipped

from linksift import check
from linksift.online import Status


def test_check_reports_each_place(server, tree):
    dead, moved, refused = (server.url(each) for each in ("code=404", "code=301&to=/", "code=403"))
    silenced = f"<!-- linksift-disable-next-line -->\n{server.url('silenced')}"
    tree({"a.md": f"{server.url()} {dead}\n{dead} {moved}\n![a]({refused})\n\n{silenced}"})
    assert (check("."), server.requests) == ([], [])
    findings = check(".", online=True, reach_private=True)
    assert [(each.rule, each.severity, each.location.line) for each in findings] == [
        ("dead-link", "error", 1),
        ("dead-link", "error", 2),
        ("moved-link", "warning", 2),
        ("unverified-link", "warning", 3),
    ]
    assert "/?silenced" not in server.counts


def test_check_asks_about_each_link_on_a_pdfs_page(server, tmp_path):
    urls = [server.url(each) for each in ("", "code=404", "code=410")]
    (path := tmp_path / "a.pdf").write_bytes(pdf((b"", [pdf_link(url, line) for line, url in enumerate(urls)])))
    findings = check(path, online=True, reach_private=True)
    assert [(each.rule, each.location.page, each.url) for each in findings] == [
        ("dead-link", 1, url) for url in urls[1:]
    ]


@pytest.mark.parametrize(
    ("hops", "safe", "likely"),
    [
        ([(301, "https://b.example/guide/")], True, True),
        ([(301, "https://b.example/guide"), (302, "https://b.example/login")], False, True),
        ([(308, "https://a.example/manual")], False, True),
        ([(301, "https://a.example/guide?ref=1")], False, True),
        ([(301, "http://b.example/guide")], False, True),
        ([(301, "https://a.example/en/")], False, False),
        ([(301, "https://a.example/manual?token=Zq81s3cr3t")], False, False),
    ],
)
def test_a_moved_link_is_fixed_safely_only_if_it_is_the_same_page(tree, run, monkeypatch, hops, safe, likely):
    old, new, asked = "https://a.example/guide", hops[0][1], []

    def ask(urls, known_alive):
        asked.extend(urls)
        return [
            Status(url, "moved", 200, hops[-1][1], None, new) if url == old else Status(url, "alive") for url in urls
        ]

    monkeypatch.setattr("linksift._cli.online.prober", lambda policy, **manners: ask)
    page = tree({"a.md": f"[a]({old})"}) / "a.md"
    run("check", "--fix", "--no-cache")
    assert (page.read_text(), asked.count(old)) == (f"[a]({new if safe else old})", 1)
    run("check", "--fix", "--unsafe-fixes")
    assert page.read_text() == f"[a]({new if likely else old})"


def test_no_network_is_said_once(tree, run):
    tree({"a.md": "http://a.test/ http://b.test/ http://c.test/"})
    status, findings, _ = run("check")
    assert (status, findings) == (
        0,
        "a.md:1:1: unverified-link: `http://a.test/` was not checked, nor 2 more: there seems to be no network\n",
    )
    assert run("a.md")[2] == "linksift: there seems to be no network, so 3 links could not be checked\n"


def test_check_visits_no_link_of_a_mail_that_is_named_as_a_page(server, tree, run):
    tree({"a.md": f"From: a@example.com\nTo: b@example.com\nSubject: c\n\n{server.url('from-mail')}"})
    assert (run("check")[0], server.requests) == (0, [])


def test_no_stored_setting_switches_it_on(tree, command):
    tree({"a.md": "", "linksift.toml": "online = true"})
    assert "unknown key 'online'" in command("check")[2]


def test_extraction_fills_the_records_and_keeps_some_links_to_itself(server, tree, run):
    mail = f"From: a@example.com\nTo: b@example.com\nSubject: c\n\n{server.url('unsubscribe')}"
    defanged = server.url("defanged").replace("http", "hxxp")
    tree({"a.pdf": pdf(pdf_text(server.url("code=410"))), "b.zip": zipped({"b.eml": mail}), "c.txt": defanged})
    status, output, summary = run(".", "--refang", "-f", "json", "-j", "1")
    assert [(each["state"], each["code"]) for each in json.loads(output)] == [("dead", 410), *[("skipped", None)] * 2]
    assert (status, list(server.counts), summary) == (0, ["/?code=410"], "linksift: 2 skipped, 1 dead\n")
    assert run("a.pdf")[1] == f"{server.url('code=410')} (dead: 410 Gone)\n"


def test_live_answers_are_remembered_for_the_user_alone(server, tree, run, cache_folder):
    tree({"a.txt": f"{server.url()} {server.url('code=404')}"})
    first = run("a.txt")
    assert (run("a.txt"), server.counts) == (first, {"/": 1, "/?code=404": 4})
    if os.name == "posix":  # on Windows, the user's profile keeps others out
        assert [each.stat().st_mode & 0o077 for each in (cache_folder, *cache_folder.iterdir())] == [0, 0]
    run("a.txt", "--no-cache")
    run("a.txt", "--deny-domain", "other.test")
    (cache_folder / "online.sqlite").write_bytes(b"damaged" * 1000)
    assert (run("a.txt"), server.counts["/"]) == (first, 4)


def test_text_shows_the_permanent_address_also_from_the_cache(server, tree, run):
    server.routes = {"/old": (301, "Location: /new"), "/new": (302, "Location: /today")}
    tree({"a.txt": server.at("/old")})
    assert run("a.txt")[1] == run("a.txt")[1] == f"{server.at('/old')} (moved: to {server.at('/new')})\n"
    assert server.counts["/old"] == 1


def test_a_move_to_a_signed_address_is_masked_and_not_remembered(server, tree, run):
    signed = "/new?sig=k7Qw2Zr9Lm4Xv8Tb"
    server.routes = {"/old": (301, f"Location: {signed}"), signed: (302, "Location: /today")}
    tree({"a.txt": server.at("/old")})
    assert run("a.txt")[1] == run("a.txt")[1] == f"{server.at('/old')} (moved: to {server.at('/new?sig=***')})\n"
    assert server.counts["/old"] == 2


def test_a_missing_name_stays_dead_when_the_live_links_are_remembered(server, tree, run, names, loopback_is_public):
    tree({"a.txt": f"{server.url()} http://gone.test/"})
    assert run("a.txt")[2] == run("a.txt")[2] == "linksift: 1 alive, 1 dead\n"
    assert server.counts == {"/": 1}
    names.clear()
    assert run("a.txt")[2] == "linksift: 1 alive, there seems to be no network, so 1 link could not be checked\n"


def test_check_names_the_flag_that_reaches_private_addresses(served, tree, command):
    tree({"a.md": f"{served}gone"})
    assert "0 of 1 external asked about; --reach-private asks about 1 more" in command("check", "--online")[2]
