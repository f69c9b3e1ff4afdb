import csv
import io
import json
import os
import subprocess
import sys
from dataclasses import fields

import pytest
from builders import FIXTURES

import linksift
from linksift._cli import extract_flags, main, progress
from linksift._options import ExtractOptions

COMMAND = [sys.executable, "-m", "linksift"]
PAGE = (
    '<a href="/a">.</a>\n<a href="https://example.com/?token=Zq81s3cr3t">x</a><a href="ftp://u:Zq81s3cr3t@example.com">'
)


def test_distinct_urls_across_files_and_standard_input(command, tree):
    tree({"a.txt": "https://a.example https://b.example"})
    assert command("a.txt", "-", stdin=b"https://b.example https://c.example") == (
        0,
        "https://a.example/\nhttps://b.example/\nhttps://c.example/\n",
        "",
    )
    assert command("extract", "--hosts", "a.txt")[1] == "a.example\nb.example\n"


def test_what_is_left_out_is_counted_in_one_closing_line(command, tree):
    tree({"p.html": PAGE, "p.png": b"\x89PNG"})
    (line,) = command(".")[2].splitlines()
    assert all(words in line for words in ("1 relative", "--relative", "1 rejected", "--rejected", "1 non-document"))
    assert command(".", "-q")[2] == ""


def test_a_folder_with_nothing_to_read_says_so(command, tree):
    tree({".git/HEAD": "", ".gitignore": "*.txt", "a.txt": "https://example.com/"})
    assert all(words in command(".")[2] for words in ("no file to read", "--no-ignore"))


def test_locations_with_relative_rejected_and_redacted_links(command):
    assert command("--locations", "--relative", "--rejected", "--redact", "--source", "p.html", stdin=PAGE.encode())[
        1:
    ] == (
        "p.html:1:10: /a\np.html:2:10: https://example.com/?token=***\n"
        "p.html:2:63: ftp://***@example.com/ (rejected: scheme)\n",
        "",
    )


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "html"])
def test_redact_masks_secrets_in_every_format_and_is_the_reports_default(command, format):
    assert ("Zq81s3cr3t" in command("-f", format, stdin=PAGE.encode())[1]) == (format != "html")
    assert "Zq81s3cr3t" in command("-f", format, "--no-redact", stdin=PAGE.encode())[1]
    assert "Zq81s3cr3t" not in command("-f", format, "--redact", "--rejected", stdin=PAGE.encode())[1]


def test_json_holds_the_records(command):
    records = [record for result in linksift.scan(FIXTURES) for record in result.records(rejected=True)]
    assert json.loads(command(FIXTURES, "-f", "json", "--rejected")[1]) == records
    assert list(map(json.loads, command(FIXTURES, "-f", "jsonl", "--rejected", "-j", "1")[1].splitlines())) == records
    assert command("-f", "json")[1] == "[]\n"


def test_csv_opens_in_a_spreadsheet_with_no_formula(command, tree):
    labels = ["=1+1", "+1", "-1", "@SUM(A1)", "x;=6*7;y"]
    folder = tree({"p.html": "".join(f'<a href="https://example.com/">{label}</a>' for label in labels)})
    command("p.html", "-o", "links.csv")
    data = (folder / "links.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfsource,")
    texts = [row["text"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert texts == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "x;'=6*7;y"]


@pytest.mark.parametrize("format", ["text", "jsonl", "json", "csv", "html"])
def test_controls_never_reach_the_terminal(command, format):
    page = '<base href="\x1b[2J"><a href="a\x1b]0;x\x07\x9b\u202e">\x1b[31m\x9b</a>'.encode()
    _, output, errors = command("-f", format, "--relative", "--source", "\x1b.html", stdin=page)
    assert "a\\" in output
    assert not set("\x1b\x07\x9b\u202e") & set(output + errors)


def test_a_bad_file_is_one_line_and_the_run_goes_on(command, tree):
    tree({"bad.pdf": "%PDF-1.7\n", "good.txt": "https://example.com/"})
    status, output, errors = command("bad.pdf", "absent.txt", "good.txt", "-q")
    assert (status, output) == (2, "https://example.com/\n")
    damaged, absent = errors.splitlines()
    assert damaged.startswith("linksift: bad.pdf: the PDF is damaged")
    assert absent.startswith("linksift: absent.txt: ")


@pytest.mark.parametrize(
    "words",
    [
        "--nope",
        "https://example.com/",
        "-o a.xlsx",
        "docs --same-site",
        "--base-url nowhere",
        "--same-site",
        "--hosts -f csv",
        "-j 0",
        "--max-bytes lots",
        "--input-format doc",
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(command, words):
    status, output, errors = command(*words.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("flag", "kept"), [("--allow-domain", "abc"), ("--deny-domain", "d")])
def test_domains_can_be_parted_by_commas(command, flag, kept):
    text = " ".join(f"https://{name}.example/" for name in "abcd").encode()
    hosts = command("--hosts", flag, "a.example, b.example,", flag, "c.example", stdin=text)[1]
    assert hosts.split() == [f"{name}.example" for name in kept]


def test_every_option_policy_field_and_limit_has_a_flag():
    names = {
        *ExtractOptions.__annotations__,
        *(field.name for field in fields(linksift.Policy) + fields(linksift.Limits)),
    }
    assert names - {action.dest for action in extract_flags.parser()._actions} == {"policy", "limits"}


def test_version_and_help(command):
    assert command("--version") == (0, f"linksift {linksift.__version__}\n", "")
    assert "examples:" in command("--help")[1]


def test_the_password_can_come_from_the_environment(command, tree):
    import pypdf

    writer = pypdf.PdfWriter(clone_from=FIXTURES / "links.pdf")
    writer.encrypt("pw")
    writer.write(tree({}) / "locked.pdf")
    assert command("locked.pdf")[0] == 2
    assert command("locked.pdf", LINKSIFT_PASSWORD="pw")[:2] == command(FIXTURES / "links.pdf")[:2]


def test_links_are_printed_as_their_lines_arrive():
    with subprocess.Popen(
        [*COMMAND, "--locations"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        for line in (1, 2):
            process.stdin.write(b"GET https://example.com/\n")
            assert process.stdout.readline() == b"<stdin>:%d:5: https://example.com/\n" % line


def test_long_text_is_streamed_past_max_bytes(command, tree):
    tree({"big.log": "no link on this line\n" * 450_000 + "https://example.com/"})
    assert command("big.log", "--locations", "--max-bytes", "1M")[:2] == (0, "big.log:450001:1: https://example.com/\n")


def test_a_closed_pipe_ends_the_run_quietly(tree):
    tree({"a.txt": "".join(f"https://example.com/{number}\n" for number in range(20_000))})
    with subprocess.Popen(
        [*COMMAND, "a.txt", "--locations"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_long_run_shows_progress_only_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_LONG_RUN", 0)
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        main([str(FIXTURES / "layout")])
        assert ("/6 " in capsys.readouterr().err) == is_terminal


def test_a_path_after_two_dashes_may_look_like_a_flag(command, tree):
    tree({"-a.txt": "https://example.com/"})
    assert command("-q", "--", "-a.txt") == (0, "https://example.com/\n", "")


def with_broken_pipes(*words):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        return subprocess.run([*COMMAND, *words], stdout=pipe, stderr=pipe).returncode


def test_a_reader_that_has_gone_changes_neither_the_status_nor_the_file(tree):
    folder = tree({"a.md": "[a](gone.md) https://example.com/", "b.pdf": ""})
    assert with_broken_pipes("check", "a.md") == 1
    assert with_broken_pipes("b.pdf", "a.md", "-o", "out.txt") == 2
    assert (folder / "out.txt").read_text() == "https://example.com/\n"


@pytest.mark.parametrize("more", [[], ["-o", "out.txt"]])
@pytest.mark.skipif(os.name != "posix", reason="needs preexec_fn")
def test_a_closed_standard_output_is_no_fault(tree, more):
    tree({"a.txt": "https://example.com/"})
    done = subprocess.run([*COMMAND, "a.txt", *more], preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_output_is_kept_beside_a_locked_file(tree, monkeypatch, capsys):
    def refuse(*paths):
        raise PermissionError(13, "Access is denied")

    folder = tree({"a.txt": "https://example.com/", "out.txt": ""})
    monkeypatch.setattr(os, "replace", refuse)
    assert main(["a.txt", "-o", "out.txt"]) == 2
    [kept] = folder.glob("out-*.txt")
    assert (kept.read_text(), kept.name in capsys.readouterr().err) == ("https://example.com/\n", True)


@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("https://bob@corp.example:a#Zq81s3cr3t@example.com/", "x"),
        ("https://bob:Zq81s3cr3t@example.com/", "https://bob:Zq81s3cr…"),
        ("https://bob:Zq81s3cr3t@example.com/", "https://bob:Zq81\ns3cr3t@example.com/"),
        ("https://example.com/?token=Zq81s3cr3t", "https://example.com/?token=Zq81 s3cr3t"),
        ("https://example.com/?token=Zq81s3cr3t", "example.com/…s3cr3t"),
        ("https://example.com/", f"{'x' * 978} https://bob:Zq81s3cr3t@example.com/"),
    ],
)
def test_no_piece_of_a_secret_shows_in_an_odd_url_or_a_broken_label(command, url, label):
    output = command("-f", "json", "--redact", "--rejected", stdin=f'<a href="{url}">{label}</a>'.encode())[1]
    assert ("***" in output, "Zq81" in output, "s3cr" in output) == (True, False, False)
