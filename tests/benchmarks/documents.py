"""Seeded documents for the benchmarks. `scale` multiplies the size."""

import io
import json
import random
from email.message import EmailMessage

from builders import docx, hyperlink, paragraph, pdf, pdf_link, pdf_text, zipped

WORDS = "the harbour survey found new depths, and tide tables (v2.1) were sent. Dredging starts at 06:30".split()  # noqa: SIM905


class Author:
    def __init__(self):
        self._chance = random.Random(1)

    def words(self, count):
        return " ".join(self._chance.choices(WORDS, k=count))

    def url(self):
        host, page = self._chance.randrange(200), self._chance.randrange(10**6)
        # Not a reserved name such as `.example`, which some peers skip. Nothing is fetched.
        return f"https://www.harbour-survey-{host}.org/reports/2026/page-{page}.html?lang=en"


def log(lines, every):
    author = Author()
    return "".join(
        f"2026-01-01T10:00:00Z INFO {author.words(6)}{f' GET {author.url()} 200' if number % every == 0 else ''}\n"
        for number in range(lines)
    )


def html(scale):
    author = Author()
    cards = (
        f'<div class="card"><h2>{author.words(4)}</h2><p>{author.words(40)} '
        f'<a href="{author.url()}">{author.words(3)}</a></p><ul><li><span>{author.words(9)}</span>'
        f'<li><a class="more" href="/tags/{number % 50}">more</a></ul></div>\n'
        for number in range(200 * scale)
    )
    return f"<!doctype html><meta charset=utf-8><title>Survey</title>{''.join(cards)}".encode()


def markdown(scale):
    author = Author()
    return "".join(
        f"## {author.words(3)}\n\n{author.words(15)} [{author.words(2)}]({author.url()}) *{author.words(2)}*\n"
        f"{author.words(20)} `code`\n\n- {author.words(8)}\n- [notes](notes.md#n{number})\n\n"
        "```sh\nmake survey\n```\n\n"
        for number in range(200 * scale)
    )


def report(scale):
    author = Author()
    pages = (
        (pdf_text(*(author.words(14) for _ in range(48)), f"See {author.url()}"), [pdf_link(author.url(), 3, 0, 12)])
        for _ in range(100 * scale)
    )
    return pdf(*pages)


def letter(scale):
    author, count = Author(), 2000 * scale
    targets = {f"r{number}": ("hyperlink", author.url()) for number in range(0, count, 10)}
    body = (
        paragraph(author.words(12), author.words(12), hyperlink(f"r{number}") if f"r{number}" in targets else ".")
        for number in range(count)
    )
    return docx("".join(body), targets)


def workbook(scale):
    """50,000 cells for each step of scale: half are numbers, and every tenth row has a link."""
    from openpyxl import Workbook

    author, book, file = Author(), Workbook(), io.BytesIO()
    for number in range(1, 5000 * scale + 1):
        book.active.append([*(author.words(3) for _ in range(5)), *(number * factor for factor in range(5))])
        if number % 10 == 0:
            book.active.cell(number, 1).hyperlink = author.url()
    book.save(file)
    return file.getvalue()


def deck(scale):
    from pptx import Presentation

    author, slides, file = Author(), Presentation(), io.BytesIO()
    for _ in range(50 * scale):
        frame = slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text_frame
        frame.text = "\n".join(author.words(10) for _ in range(8))
        frame.paragraphs[0].runs[0].hyperlink.address = author.url()
    slides.save(file)
    return file.getvalue()


def opendocument(scale):
    from odf.opendocument import OpenDocumentText
    from odf.text import A, P

    author, document, file = Author(), OpenDocumentText(), io.BytesIO()
    for number in range(2000 * scale):
        document.text.addElement(line := P(text=author.words(24)))
        if number % 10 == 0:
            line.addElement(A(href=author.url(), text="more"))
    document.save(file)
    return file.getvalue()


def rtf(scale):
    author = Author()
    lines = (
        rf"\pard\f0 {author.words(12)} {{\b {author.words(12)}}} {author.url() * (number % 10 == 0)} \par"
        for number in range(2000 * scale)
    )
    return rf"{{\rtf1\ansi {' '.join(lines)}}}".encode()


def feed(scale):
    author = Author()
    items = (
        f"<item><title>{author.words(5)}</title><link>{author.url()}</link><description><![CDATA["
        f'<p>{author.words(60)} <a href="{author.url()}">more</a></p>]]></description></item>\n'
        for _ in range(100 * scale)
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{"".join(items)}</channel></rss>'.encode()


def notebook(scale):
    author = Author()
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": [f"{author.words(40)} [more]({author.url()})\n"] * 2}
        for _ in range(200 * scale)
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()


def book(scale):
    names = [f"{number}.xhtml" for number in range(5 * scale)]
    items = "".join(f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in names)
    files = {"META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>'}
    return zipped(
        files | {"book.opf": f"<package><manifest>{items}</manifest></package>"} | dict.fromkeys(names, html(1))
    )


def mailbox(messages):
    """Each has a plain and an HTML body with three links, and every tenth a picture of 150 kB."""
    author, chance, lines = Author(), random.Random(1), []
    for number in range(messages):
        mail, urls = EmailMessage(), [author.url() for _ in range(3)]
        mail["From"], mail["To"], mail["Subject"] = "office@example.com", "pilots@example.com", author.words(4)
        mail.set_content("\n\n".join(f"{author.words(100)} {url}" for url in urls))
        mail.add_alternative("".join(f'<p>{author.words(100)} <a href="{url}">more</a>' for url in urls), "html")
        if number % 10 == 0:
            mail.add_attachment(b"\x89PNG" + chance.randbytes(150_000), "image", "png", filename="map.png")
        lines += b"From office@example.com Thu Jan  1 10:00:00 2026", mail.as_bytes()
    return b"\n".join([*lines, b""])


def site_page(number, pages):
    author = Author()
    return "".join(
        f"## Part {part}\n\n{author.words(30)} [next](p{(number * 7 + part) % pages}.md#part-{part})\n"
        f"{author.words(20)} [source]({author.url()}&p={number})\n\n- {author.words(9)}\n- `{author.words(2)}`\n\n"
        for part in range(8)
    )


GENERATED = {
    "sparse": lambda scale: log(10_000 * scale, every=150),
    "dense": lambda scale: log(2000 * scale, every=1),
    "html": html,
    "markdown": markdown,
    "pdf": report,
    "docx": letter,
    "xlsx": workbook,
    "pptx": deck,
    "odt": opendocument,
    "rtf": rtf,
    "mbox": lambda scale: mailbox(50 * scale),
    "rss": feed,
    "ipynb": notebook,
    "epub": book,
}
