"""Seeded documents for the benchmarks. `scale` multiplies the size."""

import io
import random
from email.message import EmailMessage

from builders import docx, hyperlink, paragraph, pdf, pdf_link, pdf_text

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
}
