"""linksift, its peers, and each parser's bare floor. Each builds a function from a document to its links."""

import io
import re
import subprocess
from functools import partial
from importlib import import_module

BASE = "https://harbour-survey.org/page.html"
NAIVE = re.compile(r"""\b(?:https?://|www\.)[^\s<>"'`]+""")


def linksift(format):
    from linksift import extract

    return lambda document: [
        (found.url, found.location.line) for found in extract(document, format=format, base_url=BASE).occurrences
    ]


def linkify_it():
    from linkify_it import LinkifyIt

    return LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False}).match


def urlextract():
    from urlextract import URLExtract

    return partial(URLExtract(limit=None).find_urls, get_indices=True)


def turbohtml():
    from turbohtml.clean import LinkDetector

    return LinkDetector().find


def lychee(extension):
    def dump(document):
        words = ["lychee", "--dump", "--default-extension", extension, "--base-url", BASE, "-"]
        data = document.encode() if isinstance(document, str) else document
        return subprocess.run(words, input=data, capture_output=True, check=True).stdout.splitlines()

    return dump


def scrapy(module="scrapy.linkextractors"):
    from scrapy.http import HtmlResponse

    extractor = import_module(module).LinkExtractor(deny_extensions=[], unique=False)
    return lambda page: extractor.extract_links(HtmlResponse(BASE, body=page))


def selectolax_floor():
    from selectolax.lexbor import LexborHTMLParser

    return lambda page: LexborHTMLParser(page).css("a[href]")


def token_walk():
    from markdown_it import MarkdownIt

    parse = MarkdownIt("gfm-like").parse
    return lambda text: [token for block in parse(text) for token in block.children or () if token.type == "link_open"]


def pypdf_recipe():
    from pypdf import PdfReader

    return lambda data: [
        url for page in PdfReader(io.BytesIO(data)).pages for url in NAIVE.findall(page.extract_text())
    ]


def pdfium_floor():
    from pypdfium2 import PdfDocument

    def read(data):
        for page in PdfDocument(data):
            page.get_textpage().get_text_range()

    return read


def python_docx_recipe():
    from docx import Document

    def read(data):
        document = Document(io.BytesIO(data))
        cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
        paragraphs = [*document.paragraphs, *(each for cell in cells for each in cell.paragraphs)]
        return [url for each in paragraphs for url in [link.url for link in each.hyperlinks] + NAIVE.findall(each.text)]

    return read


def openpyxl_recipe():
    """Its read-only mode is faster, but has no hyperlinks."""
    from openpyxl import load_workbook

    def links(cell):
        return [cell.hyperlink.target] if cell.hyperlink else NAIVE.findall(cell.value) if cell.data_type == "s" else []

    return lambda data: [
        url for sheet in load_workbook(io.BytesIO(data)) for row in sheet for cell in row for url in links(cell)
    ]


def python_pptx_recipe():
    from pptx import Presentation

    def read(data):
        shapes = (shape for slide in Presentation(io.BytesIO(data)).slides for shape in slide.shapes)
        lines = (line for shape in shapes if shape.has_text_frame for line in shape.text_frame.paragraphs)
        return [
            url
            for line in lines
            for run in line.runs
            for url in filter(None, [run.hyperlink.address, *NAIVE.findall(run.text)])
        ]

    return read


def odfpy_recipe():
    from odf.opendocument import load
    from odf.text import A

    return lambda data: [link.getAttribute("href") for link in load(io.BytesIO(data)).getElementsByType(A)]


def striprtf_recipe():
    from striprtf.striprtf import rtf_to_text

    return lambda data: NAIVE.findall(rtf_to_text(data.decode()))


def email_recipe():
    from email import message_from_bytes

    def read(data):
        parts = (part for each in re.split(rb"(?m)^From .*\n", data) for part in message_from_bytes(each).walk())
        texts = (part.get_payload(decode=True) for part in parts if part.get_content_maintype() == "text")
        return [url for text in texts for url in NAIVE.findall(text.decode(errors="replace"))]

    return read


def feedparser_recipe():
    from feedparser import parse

    return lambda data: [
        url for each in parse(io.BytesIO(data)).entries for url in (each.link, *NAIVE.findall(each.summary))
    ]


def nbformat_recipe():
    from nbformat import reads

    walk = token_walk()
    return lambda data: [link for cell in reads(data.decode(), 4).cells for link in walk(cell.source)]


def epub_recipe():
    from zipfile import ZipFile

    from lxml.html import fromstring

    def read(data):
        book = ZipFile(io.BytesIO(data))
        pages = (fromstring(book.read(name)) for name in book.namelist() if name.endswith("html"))
        return [link for page in pages for link in page.iterlinks()]

    return read


def xml_floor():
    from zipfile import ZipFile

    from docx.oxml.parser import parse_xml

    def read(data):
        parse_xml(ZipFile(io.BytesIO(data)).read("word/document.xml"))

    return read


_TEXT = {
    "linksift": partial(linksift, "text"),
    "linkify-it-py": linkify_it,
    "urlextract": urlextract,
    "turbohtml": turbohtml,
    "lychee --dump": partial(lychee, "txt"),
    "floor: one pattern": lambda: NAIVE.findall,
}
CONTENDERS = {
    "sparse": _TEXT,
    "dense": _TEXT,
    "html": {
        "linksift": partial(linksift, "html"),
        "linksift.scrapy": partial(scrapy, "linksift.scrapy"),
        "Scrapy LinkExtractor": scrapy,
        "lychee --dump": partial(lychee, "html"),
        "floor: selectolax parse": selectolax_floor,
    },
    "markdown": {
        "linksift": partial(linksift, "markdown"),
        "markdown-it-py token walk": token_walk,
        "lychee --dump": partial(lychee, "md"),
    },
    "pdf": {"linksift": partial(linksift, "pdf"), "pypdf recipe": pypdf_recipe, "floor: PDFium text": pdfium_floor},
    "docx": {
        "linksift": partial(linksift, "docx"),
        "python-docx recipe": python_docx_recipe,
        "floor: XML parse": xml_floor,
    },
    "xlsx": {"linksift": partial(linksift, "xlsx"), "openpyxl recipe": openpyxl_recipe},
    "pptx": {"linksift": partial(linksift, "pptx"), "python-pptx recipe": python_pptx_recipe},
    "odt": {"linksift": partial(linksift, "odf"), "odfpy recipe": odfpy_recipe},
    "rtf": {"linksift": partial(linksift, "rtf"), "striprtf recipe": striprtf_recipe},
    "mbox": {"linksift": partial(linksift, "mbox"), "email recipe": email_recipe},
    "rss": {"linksift": partial(linksift, "feed"), "feedparser recipe": feedparser_recipe},
    "ipynb": {"linksift": partial(linksift, "notebook"), "nbformat recipe": nbformat_recipe},
    "epub": {"linksift": partial(linksift, "epub"), "zipfile and lxml": epub_recipe},
}
