"""Times whole jobs: start-up, one short message, an audit, workers, a long stream, a mailbox and hostile files.

pip install -r tests/benchmarks/requirements.txt
PYTHONPATH=tests python -m benchmarks.jobs [--pdfs DIR] [start message audit small workers stream mailbox hostile]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import timeit
import zipfile
from functools import partial
from pathlib import Path

from benchmarks import contenders, documents
from builders import deflated, docx, paragraph, pdf, pdf_stream, zipped

import linksift

# A child's peak memory counts from its parent's, so a small process starts the command.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e3 if sys.platform == "linux" else 1e6))
"""


def best(functions, rounds, number=1):
    """Seconds for each, taken in turns."""
    table = [[timeit.timeit(function, "gc.enable()", number=number) for function in functions] for _ in range(rounds)]
    return [min(column) / number for column in zip(*table, strict=True)]


def command(*words):
    return partial(subprocess.run, words, capture_output=True)


def metered(label, *words):
    started = time.perf_counter()
    peak = float(subprocess.run([sys.executable, "-c", METER, *words], capture_output=True).stdout)
    print(f"{label}: {time.perf_counter() - started:.1f} s, {peak:.0f} MB")


def start(arguments):
    Path("line.txt").write_text("See https://example.com/a.\n")
    for word in ("--version", "line.txt"):
        ours, theirs = best([command("linksift", word), command("urlextract", word)], rounds=20)
        print(f"start, {word}: linksift {ours * 1e3:.0f} ms, urlextract {theirs * 1e3:.0f} ms")


def message(arguments):
    for text in ("see https://example.com/a?b=1 when you can", "no link here, only a short message. ok?"):
        ours, theirs = best([partial(linksift.extract_urls, text), partial(contenders.linkify_it(), text)], 20, 1000)
        print(f"message {text!r}: linksift {ours * 1e6:.1f} µs, linkify-it-py {theirs * 1e6:.1f} µs")


def audit(arguments):
    for pages in (1000, 10_000):
        folder = Path(f"site{pages}")
        folder.mkdir()
        for number in range(pages):
            (folder / f"p{number}.md").write_text(documents.site_page(number, pages))
        os.environ["XDG_CACHE_HOME"] = os.path.abspath("cache")
        lychee = command("lychee", "--offline", "--include-fragments", "--no-progress", folder)
        runs = command("linksift", "check", folder, "--no-cache"), command("linksift", "check", folder), lychee
        print("audit, {} pages: first {:.2f} s, again {:.2f} s, lychee {:.2f} s".format(pages, *best(runs, rounds=3)))


def small(arguments):
    Path("small").mkdir()
    for number in range(6000):
        Path("small", f"{number}.txt").write_text(f"See https://example.com/{number} today.\n")
    one, two = best([command("linksift", "small", "-j", jobs) for jobs in "12"], rounds=5)
    print(f"6,000 small files: one job {one:.2f} s, two {two:.2f} s")


def workers(arguments):
    folder = arguments.pdfs or Path("pdfs")
    if not arguments.pdfs:
        folder.mkdir()
        for number in range(40):
            (folder / f"{number}.pdf").write_bytes(documents.report(1))
    one, two = best([command("linksift", folder, "-j", jobs) for jobs in "12"], rounds=5)
    print(f"workers: one job {one:.2f} s, two {two:.2f} s, {one / two:.2f}x")


def stream(arguments):
    block = documents.log(20_000, every=50).encode()
    with open("big.log", "wb") as file:
        file.writelines([block] * (2 * 10**9 // len(block) + 1))
    metered("stream, 2 GB file", "linksift", "big.log", "--locations")
    metered("stream, 2 GB pipe", "sh", "-c", "cat big.log | linksift --locations")
    os.remove("big.log")


def mailbox(arguments):
    block = documents.mailbox(200)
    for megabytes in (100, 1000):
        with open("big.mbox", "wb") as file:
            file.writelines([block] * (megabytes * 10**6 // len(block) + 1))
        metered(f"mailbox, {megabytes} MB", "linksift", "big.mbox", "-f", "csv")
    os.remove("big.mbox")


def hostile(arguments):
    megabyte = bytes(2**20)
    Path("gigabyte.pdf").write_bytes(pdf(pdf_stream(deflated(megabyte, 1024), "/Filter /FlateDecode")))
    with (
        zipfile.ZipFile("gigabyte.docx", "w", zipfile.ZIP_DEFLATED) as file,
        file.open("word/document.xml", "w") as part,
    ):
        part.writelines([megabyte] * 1024)
    Path("picture.docx").write_bytes(docx(paragraph("https://example.com/")))
    with zipfile.ZipFile("picture.docx", "a") as file, file.open("word/media/a.bmp", "w") as part:
        part.writelines([megabyte] * 200)
    Path("deep.html").write_text("<div>" * 100_000)
    Path("brackets.md").write_text("[a](" * 50_000)
    Path("closers.txt").write_text("https://example.com/" + ")" * 150_000)
    nested = zipped({"a.txt": b"a " * 2**22})
    for _ in range(6):
        nested = zipped(dict.fromkeys("0123456789", nested))
    Path("terabytes.zip").write_bytes(nested)
    Path("deep.rtf").write_text("{\\rtf1" + "{" * 10**7)
    part = '--b\nContent-Type: text/html\n\n<a href="https://example.com/">a</a>\n'
    Path("parts.eml").write_text(f"Content-Type: multipart/mixed; boundary=b\n\n{part * 5000}--b--\n")
    slow = ("gigabyte.pdf", "gigabyte.docx", "picture.docx", "deep.html", "brackets.md", "closers.txt")
    for name in (*slow, "terabytes.zip", "deep.rtf", "parts.eml"):
        metered(f"hostile, {name}", "linksift", name)


def main():
    jobs = {job.__name__: job for job in (start, message, audit, small, workers, stream, mailbox, hostile)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", default=list(jobs))
    parser.add_argument("--pdfs", type=lambda path: Path(path).resolve(), help="a folder for the workers' job")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in arguments.jobs:
            jobs[name](arguments)


if __name__ == "__main__":
    main()
