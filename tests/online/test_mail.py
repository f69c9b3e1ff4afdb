"""Whatever mail is called and however it is read, its links are not visited."""

import gzip
import io
import sys
import zipfile

import pytest
from builders import zipped

from linksift import extract_file, iter_occurrences

LINK = "http://nowhere.test/page"
MAIL = f"From: ann@example.com\nTo: bob@example.com\nSubject: tides\n\n{LINK}\n"
MAILBOX = f"From - Thu Jan  1 10:00:00 2026\n{MAIL}\n"
EMLX = f'{len(MAIL):<10}\n{MAIL}<?xml version="1.0"?>\n<plist version="1.0"><dict/></plist>\n'
SKIPPED = f"{LINK} (skipped: it was found in mail, where a visit can confirm or unsubscribe)\n"
LONG_HEADER = "X-Trace: " + "hop " * 2000 + "\n"
FILES = {
    "1.emlx": EMLX,
    "renamed": EMLX,
    "Inbox": MAILBOX,
    "Sent": MAILBOX,
    "saved.txt": MAIL,
    "saved.md": MAIL,
    "wide.txt": MAIL.encode("utf-16"),
    "old-mac": MAILBOX.replace("\n", "\r"),
    "brief": f"From: ann@example.com\n\n{LINK}",
    "traced.txt": LONG_HEADER + MAIL,
    "packed.gz": gzip.compress(EMLX.encode()),
    "long.txt": MAILBOX.replace(LINK, "a line of the message\n" * 60_000 + LINK),
    "1.2.emlxpart": LINK,
    "headless.eml.gz": gzip.compress(LINK.encode()),
    "Inbox.mbox/Attachments/1/note.txt": LINK,
    "cur/1767261600.M1P2.harbour": LINK,
}


@pytest.mark.parametrize("forced", [None, "text", "markdown"])
@pytest.mark.parametrize("name", FILES)
def test_mail_is_known_by_its_content_or_its_name(tree, run, name, forced):
    tree({name: FILES[name]})
    assert run(name, *(["--input-format", forced] if forced else []))[1] == SKIPPED


@pytest.mark.parametrize("name", ["1.emlx", "renamed", "Sent", "saved.txt", "packed.gz", "1.2.emlxpart"])
def test_mail_is_known_inside_a_zip(tree, run, name):
    tree({"a.zip": zipped({name: FILES[name]})})
    assert run("a.zip")[1] == SKIPPED


def test_mail_is_known_in_a_container_that_is_searched_as_text(tree, run):
    outlook = b"\xd0\xcf\x11\xe0" + "__substg1.0_1000001E".encode("utf-16le") + f" {LINK} ".encode()
    with zipfile.ZipFile(tree({"outlook": outlook}) / "a.zip", "w") as archive:
        archive.writestr("a", MAIL)
    for name in ("a.zip", "outlook"):
        assert run(name, "--input-format", "text", "--encoding", "windows-1252")[1] == SKIPPED


@pytest.mark.parametrize("content", [EMLX, MAILBOX])
def test_mail_is_known_when_it_is_piped_in(tree, run, monkeypatch, content):
    with open(tree({"a": content}) / "a") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert run("-", "--input-format", "text")[1] == SKIPPED


@pytest.mark.parametrize("read", [iter_occurrences, lambda pipe: extract_file(pipe).occurrences])
def test_mail_is_known_when_it_comes_line_by_line(monkeypatch, read):
    class SlowPipe(io.BytesIO):
        read1 = io.BytesIO.readline

        def seekable(self):
            return False

    monkeypatch.setattr("linksift._input.inputs._is_idle", lambda pipe: True)
    assert [each._candidate.is_from_mail for each in read(SlowPipe(EMLX.encode()))] == [True]


def test_a_link_of_a_mail_is_not_visited_for_another_document(tree, run):
    tree({"a.txt": f"{LINK}#top", "b.eml": MAIL})
    assert run("a.txt", "b.eml")[2] == "linksift: 2 skipped\n"


@pytest.mark.parametrize(
    "beginning",
    ["Title: Tides\nDate: 2026-01-01\n", "From here at 10:00 we sail\n", "2026\n", f"A mail reads:\n\n{MAIL}"],
)
def test_a_text_that_only_resembles_mail_is_checked(server, tree, run, beginning):
    tree({"inbox/notes.txt": beginning.replace(LINK, "") + server.url()})
    assert run("inbox")[1] == f"{server.url()} (alive)\n"
