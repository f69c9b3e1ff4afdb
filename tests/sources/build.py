"""Writes the fixtures that LibreOffice cannot: `PYTHONPATH=tests python tests/sources/build.py`."""

import json
import plistlib
import re
from email.message import EmailMessage
from email.policy import SMTP

from builders import FIXTURES, tarred, zipped
from compound_files import compound, outlook
from compressed_rtf import compress

TEXT, HTML, MARKDOWN = ((FIXTURES / f"links.{kind}").read_text("utf-8") for kind in ("txt", "html", "md"))


def message(body, subtype, encoding):
    mail = EmailMessage(SMTP.clone(max_line_length=50))  # so that URLs are cut by soft line breaks
    mail["From"], mail["To"], mail["Subject"] = "office@example.com", "pilots@example.com", "Harbour survey"
    mail.set_content(body, subtype=subtype, cte=encoding)
    return mail.as_bytes()


def wrapped_in_rtf(html):
    escaped = html.replace("é", r"\'e9").replace("\n", r"\par ")
    return rf"{{\rtf1\ansi\ansicpg1252\fromhtml1{{\*\htmltag0 {escaped}}}}}".encode()


def listed(root, entry):
    links = re.findall(r'href="(.*?)".*?>(.*?)</a>', HTML.partition("<!--")[0])
    entries = "".join(f"{entry.format(url=url, title=title)}\n" for url, title in links)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{root.format(entries)}\n'.encode()


cell = {"cell_type": "markdown", "metadata": {}, "source": MARKDOWN.splitlines(keepends=True)}
saved = {"WebResourceData": HTML.encode(), "WebResourceMIMEType": "text/html", "WebResourceURL": "https://example.com/"}
files = {
    "eml": message(HTML, "html", "quoted-printable"),
    "mbox": b"From office@example.com Thu Jan  1 10:00:00 2026\r\n" + message(TEXT, "plain", "base64"),
    "msg": compound(outlook({"0037": "Harbour survey", "1009": compress(wrapped_in_rtf(HTML))})),
    "ipynb": json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode(),
    "rss": listed(
        '<rss version="2.0"><channel><title>Harbour survey</title>\n{}</channel></rss>',
        "<item><title>{title}</title><link>{url}</link></item>",
    ),
    "xml": listed(
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{}</urlset>', "<url><loc>{url}</loc></url>"
    ),
    "webarchive": plistlib.dumps({"WebMainResource": saved}, fmt=plistlib.FMT_BINARY),
    "tar": tarred({"survey/links.txt": TEXT.encode()}),
    "zip": zipped({"survey/links.txt": TEXT}),
}
for extension, data in files.items():
    (FIXTURES / f"links.{extension}").write_bytes(data)
