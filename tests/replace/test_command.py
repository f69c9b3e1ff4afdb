"""`linksift replace`: what changes, what is left, and that no file is ever lost."""

import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from builders import FIXTURES, docx, paragraph, pdf, pdf_link, pdf_text, zipped

import linksift
from linksift._cli import main

MOVE = ("--from", "old.example", "--to", "new.example")
OLD, NEW = "https://old.example/a", "https://new.example/a"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
forks = pytest.mark.skipif(sys.platform != "linux", reason="the worker must inherit a patch")


@pytest.fixture
def replace(capsys):
    """Gives the exit status, and for each record its cause, or else its status."""

    def run(*words, move=MOVE):
        status = main(["replace", *move, "-f", "jsonl", "-j", "1", *words])
        run.records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        return status, [each["reason"] or each["status"] for each in run.records]

    return run


def files():
    return {path.as_posix(): path.read_bytes().decode() for path in Path().rglob("*") if path.is_file()}


def notebook(*lines):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": lines}], "nbformat": 4})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffSee https://⟦⟧/é.\r\n"),
        ("a.md", "[https://⟦⟧/a](https://⟦⟧/a) ![](//⟦⟧/a\\_b.png) `https://⟦⟧/c` <https://⟦⟧/d>"),
        ("a.md", "[**⟦⟧/a**][r] [b][r] [`https://⟦⟧/b`](https://⟦⟧/b)\n\n[r]: https://⟦⟧/a/"),
        ("a.html", '<a href="https://⟦⟧/?a&amp;b&c=1"> <b>https://⟦⟧/?a&amp;b&amp;c=1</b></a><img src=//⟦⟧/i>'),
        ("a.html", '<script src="https://⟦⟧/a.js"></script><p>https://⟦⟧/typed'),
        ("a.html", '<!-- https://⟦⟧/a. --><p data-a="//⟦⟧"><script>f(a == "https://⟦⟧/b")</script>'),
        ("a.rst", "`https://⟦⟧/a <https://⟦⟧/a>`_\n\n.. _b: https://⟦⟧/b\n"),
        ("a.adoc", "https://⟦⟧/a[https://⟦⟧/a]"),
        ("a.json", '{"a": "https:\\/\\/⟦⟧\\/a"}'),
        ("a.ics", "BEGIN:VCALENDAR\r\nURL:https://⟦⟧/a\\,b\r\n c\r\n"),
        ("a.ipynb", notebook("[https://⟦⟧/a](https://⟦⟧/a)\n", '<a href="https://⟦⟧/b">\nhttps://⟦⟧/b</a>')),
    ],
)
def test_only_the_links_and_the_labels_that_spell_them_change(tree, replace, name, text):
    old, new = (text.replace("⟦⟧", host).replace("\\u27e6\\u27e7", host) for host in ("old.example", "new.example"))
    tree({name: old})
    preview = replace(name)
    assert files() == {name: old}
    assert replace(name, "--write") == preview
    assert preview[0] == 0
    assert files() == {name: new}
    assert replace(name, "--write") == (0, [])


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx", "odt", "ods", "odp"])
def test_an_office_file_changes_once(tree, replace, extension):
    tree({f"a.{extension}": (FIXTURES / f"links.{extension}").read_bytes()})
    urls, move = linksift.extract_file(f"a.{extension}").urls, ("--from", "staging.example.com", "--to", "new.example")
    assert replace(".", "--write", move=move) == (0, ["replaced"])
    assert linksift.extract_file(f"a.{extension}").urls == [url.replace(move[1], move[3]) for url in urls]
    assert replace(".", "--write", move=move) == (0, [])


def test_what_a_pdf_prints_is_left_page_by_page_also_in_a_preview(tree, replace):
    tree({"a.pdf": pdf((pdf_text(OLD), [pdf_link(OLD)]), pdf_text(f"{OLD}/b"), (pdf_text("Here"), [pdf_link(OLD)]))})
    for flags in ((), ("--write",)):
        assert replace(".", *flags)[0] == 1
        found = sorted((each["page"], each["reason"] or each["new_url"]) for each in replace.records)
        assert found == [(1, NEW), (1, "printed"), (2, "printed"), (3, NEW)]
    assert replace(".") == (1, ["printed", "printed"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "old.example/a", "bare"),
        ("a.txt", "me@old.example", "address"),
        ("a.txt", "https://docs.old.example/", "subdomain"),
        ("a.txt", "https://example.com/?to=https%3A%2F%2Fold.example%2F", "wrapped"),
        ("a.txt", "hxxps://old[.]example/a", "defanged"),
        ("a.txt", f"-----BEGIN PGP SIGNED MESSAGE-----\n\n{OLD}", "protected"),
        ("a.md", "[see old.example](https://example.com/)", "label"),
        ("a.html", f'<base href="{OLD}"><a href=b>b</a>', "base"),
        ("a.html", "<script>host = 'old.example'</script>", "no-link"),
        ("a.md", "old[.]example/a", "defanged"),
        ("a.html", "<p>me@&#111;ld.example", "address"),
        ("a.html", f'<html xmlns:o="{OLD}">', "identifier"),
        ("a.xml", f'<a xmlns="{OLD}"/>', "identifier"),
        ("a.xml", f'<!DOCTYPE a PUBLIC "-//A//EN"\n "{OLD}.dtd"><a/>', "identifier"),
        ("a.md", f"```xml\n<a xmlns:b='{OLD}'/>\n```", "identifier"),
        ("a.eml", f"From: a@example.com\nTo: b@example.com\nSubject: a\n\n{OLD}", "mail"),
        ("a.rtf", rf"{{\rtf1 {OLD}}}", "format"),
        ("a.txt.gz", gzip.compress(OLD.encode(), mtime=0), "format"),
        ("a.zip", zipped({"a.txt": OLD}), "archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_still_names_the_old_value_is_left_with_its_cause(tree, replace, name, content, cause):
    before = (tree({name: content}) / name).read_bytes()
    assert replace(name, "--write") == (1, [cause])
    assert replace.records[0]["status"] == "left"
    assert replace.records[0]["message"]
    assert Path(name).read_bytes() == before


def test_a_signed_file_and_an_embedded_one_are_left(tree, replace):
    inner = docx(paragraph(OLD))
    signed = docx(paragraph(OLD), parts={"_xmlsignatures/sig1.xml": "<Signature><SignatureValue/></Signature>"})
    outer = docx(paragraph(OLD), {"e": ("package", "embeddings/a.docx")}, {"word/embeddings/a.docx": inner})
    tree({"outer.docx": outer, "signed.docx": signed})
    assert replace(".", "--write") == (1, ["replaced", "embedded", "protected"])
    assert Path("signed.docx").read_bytes() == signed
    with pytest.raises(linksift.LinksiftError, match="signed"):
        linksift.rewrite(signed, lambda link: NEW)


def test_a_qr_code_is_left(tree, replace):
    pytest.importorskip("zxingcpp")
    from pictures import code, pdf_of, saved

    tree({"a.pdf": pdf_of(code(OLD)), "a.png": saved(code(OLD))})
    assert replace(".", "--write", "--qr")[0] == 1
    assert [each["reason"] for each in replace.records if each["status"] == "left"] == ["qr", "qr"]


def test_for_a_prefix_the_rest_of_the_host_is_no_business_of_the_run(tree, replace):
    tree(
        {
            "a.txt": f"{OLD}/x {OLD}b me@old.example old.example https://docs.old.example/a",
            "b.rtf": rf"{{\rtf1 {OLD}b}}",
        }
    )
    move = ("--from", OLD, "--to", f"{OLD}/new")
    assert replace(".", "--write", move=move) == (0, ["replaced"])
    assert replace(".", "--write", move=move) == (0, [])


def test_a_typed_www_gets_a_scheme_if_it_needs_one(tree, replace):
    tree({"a.txt": "www.old.example/a, www.b.example"})
    replace(".", "--write", "--from", "b.example", "--to", "www.c.example")
    assert files() == {"a.txt": f"{NEW}, www.c.example"}


def test_one_unwritable_link_does_not_hold_up_the_others(tree, replace):
    rule = "=" * len(OLD)
    tree({"a.rst": f"{rule} =\n{OLD} b\n{rule} =\n\n`a <{OLD}>`_\n", "b.md": f"{OLD} [a]({OLD})"})
    tree({"c.html": f"<p data-a='{OLD}'>{OLD}"})
    assert replace(".", "--write", move=("--from", OLD, "--to", f"{NEW}.")) == (1, ["unwritable", "replaced"] * 3)
    assert files()["b.md"] == f"{OLD} [a]({NEW}.)"


def test_a_password_moves_with_its_link_and_is_not_shown(tree, replace):
    tree({"a.txt": "https://me:hunter2@old.example/", "a.html": "<!--https://me:hunter2@old.example/-->"})
    assert replace(".", "--write") == (1, ["no-link", "replaced"])
    assert "hunter2" not in str(replace.records)
    assert files()["a.txt"] == "https://me:hunter2@new.example/"


def test_an_unreadable_file_is_an_error_and_the_run_goes_on(tree, replace):
    tree({"a.pdf": b"%PDF-1.7\nbroken", "b.txt": OLD})
    assert replace(".", "--write") == (2, ["DocumentError", "replaced"])


@pytest.mark.parametrize("output", ["out.txt", "out.csv", "out.json"])
def test_the_map_and_the_output_are_never_rewritten(tree, command, output):
    tree({"a.txt": f"{OLD} me@old.example", "m.csv": f"{OLD},{NEW}"})
    for _ in range(2):
        assert command("replace", ".", "--map", "m.csv", "-o", output)[0] == 0
    assert command("replace", ".", "--map", "m.csv", "-o", output, "--write")[0] == 0
    assert files()["m.csv"] == f"{OLD},{NEW}"
    assert files()[output].count(NEW) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((".", *MOVE, "--into", "sub/out"), "lies within the input"),
        (("**/*.txt", *MOVE, "--into", "out"), "lies within the input"),
        ((".", *MOVE, "--write", "--into", "../out"), "not both"),
        ((".", "--from", "old.example"), "--from and --to"),
        ((".", *MOVE, "--from", "new.example", "--to", "old.example", "--write"), "circle"),
        ((".", *MOVE, "--write", "-o", "a.txt"), "not known to be linksift's own"),
        (MOVE, "name the files"),
    ],
)
def test_a_wrong_call_touches_nothing(tree, capsys, words, message):
    tree({"a.txt": f"{OLD}\n"})
    with pytest.raises(SystemExit, match="2"):
        main(["replace", *words])
    assert message in capsys.readouterr().err
    assert files() == {"a.txt": f"{OLD}\n"}


def test_into_writes_only_changed_copies_and_overwrites_nothing(tree, replace):
    given = {"in/a/x.txt": OLD, "in/b/x.txt": OLD, "in/b/y.txt": "none", "out/b/x.txt": "mine"}
    tree(given)
    assert replace("in/a", "in/b", "--into", "out") == (2, ["replaced", "not-written", "FileExistsError"])
    assert files() == given | {"out/a/x.txt": NEW}


@pytest.mark.parametrize(
    ("name", "lock"), [("a.txt", ".~lock.a.txt#"), ("a.csv", "~$a.csv"), ("minutes.doc", "~$inutes.doc")]
)
def test_a_file_that_an_office_program_has_open_is_left(tree, replace, name, lock):
    tree({name: OLD, lock: "x"})
    assert replace(name, "--write", "--input-format", "text") == (1, ["locked"])
    assert files()[name] == OLD


@posix
def test_permissions_and_links_stay(tree, replace):
    tree(dict.fromkeys(("hard.txt", "read-only.txt", "target.txt"), OLD))
    os.chmod("read-only.txt", 0o444)
    os.chmod("target.txt", 0o750)
    os.link("hard.txt", "hard2.txt")
    os.symlink("target.txt", "link.txt")
    assert replace(".", "--write") == (1, ["hard-link", "hard-link", "replaced", "read-only"])
    assert os.readlink("link.txt") == "target.txt"
    assert os.stat("target.txt").st_mode & 0o777 == 0o750
    assert [name for name, text in sorted(files().items()) if text == NEW] == ["link.txt", "target.txt"]


def test_a_file_that_changes_meanwhile_is_left(tree, replace, monkeypatch):
    tree({"a.txt": OLD})
    monkeypatch.setattr(os, "fsync", lambda descriptor: Path("a.txt").write_text("theirs"))
    assert replace(".", "--write") == (2, ["not-written", "DocumentError"])
    assert files() == {"a.txt": "theirs"}


def run_after(prelude):
    code = f"import os, resource, sys; from linksift._cli import main; {prelude}; sys.exit(main(sys.argv[1:]))"
    words = [sys.executable, "-B", "-c", code, "replace", ".", *MOVE, "--write"]
    return subprocess.run(words, capture_output=True, text=True, timeout=120)


@posix
def test_a_full_disk_costs_no_file(tree):
    long = f"{OLD} {'x' * 10_000}"
    tree({"a.txt": long, "b.txt": OLD})
    done = run_after("resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))")
    assert done.returncode == 2
    assert "a.txt: File too large" in done.stderr
    assert files() == {"a.txt": long, "b.txt": NEW}


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_run_that_is_killed_leaves_whole_files_and_the_next_one_finishes(tree, replace, name):
    tree(dict.fromkeys(("a.txt", "b.txt", "c.txt"), OLD))
    number = getattr(signal, name).value
    done = run_after(f"calls = iter([0, {number}]); os.fsync = lambda _: os.kill(os.getpid(), next(calls))")
    assert done.returncode in (-number, 128 + number)
    whole = {name: text for name, text in files().items() if not name.startswith(".linksift-")}
    assert whole == {"a.txt": NEW, "b.txt": OLD, "c.txt": OLD}
    assert name == "SIGKILL" or files() == whole
    assert replace(".", "--write", "--hidden") == (0, ["replaced"] * 2)


@forks
def test_a_worker_that_is_killed_costs_no_file(tree):
    tree({"a.txt": OLD, "b.txt": OLD})
    dies = "p.obstacle_to = lambda path: os.kill(os.getpid(), 9) if path == 'a.txt' else None"
    assert run_after(f"import linksift._replace.planning as p; {dies}").returncode == 2
    assert files() == {"a.txt": OLD, "b.txt": NEW}


@posix
def test_the_job_is_finished_though_nobody_reads_the_list(tree):
    tree({f"{number}.txt": f"{OLD}\n" * 300 for number in range(3)})
    assert run_after("reader, writer = os.pipe(); os.close(reader); os.dup2(writer, 1)").returncode == 0
    assert set(files().values()) == {f"{NEW}\n" * 300}


def test_rewrite_takes_notebooks_and_changes_labels():
    assert linksift.rewrite(notebook(f"[{OLD}]({OLD})"), lambda link: f'{NEW}"b', format="notebook") == notebook(
        f'[{NEW}%22b]({NEW}"b)'
    )


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx", "odt", "pdf"])
def test_rewrite_takes_office_files_and_pdfs(extension):
    data = (FIXTURES / f"links.{extension}").read_bytes()
    changed = linksift.rewrite(data, lambda link: NEW if "staging" in link.url else None)
    assert NEW in linksift.extract(changed).urls


def test_what_an_office_file_holds_outside_its_links_is_left_but_a_namespace_is_not_listed(tree, command):
    deleted = "<w:del><w:r><w:delText>https://old.example/gone</w:delText></w:r></w:del>"
    body = f'<w:p xmlns:x="https://old.example/ns">{deleted}<w:r><w:t>https://old.example/a</w:t></w:r></w:p>'
    tree({"a.docx": docx(body)})
    status, output, _ = command("replace", "a.docx", "--from", "old.example", "--to", "new.example", "-f", "json")
    assert status == 1
    assert [(each["status"], each["url"], each["part"]) for each in json.loads(output)] == [
        ("replaced", "https://old.example/a", "body"),
        ("left", "https://old.example/gone", "word/document.xml"),
    ]
