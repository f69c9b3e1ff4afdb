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


def token_walk(*disabled):
    from markdown_it import MarkdownIt

    parse = MarkdownIt("gfm-like").disable(list(disabled)).parse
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
        "floor: stock block pass": partial(token_walk, "inline", "linkify"),
    },
    "pdf": {"linksift": partial(linksift, "pdf"), "pypdf recipe": pypdf_recipe, "floor: PDFium text": pdfium_floor},
    "docx": {
        "linksift": partial(linksift, "docx"),
        "python-docx recipe": python_docx_recipe,
        "floor: XML parse": xml_floor,
    },
    "xlsx": {"linksift": partial(linksift, "xlsx"), "openpyxl recipe": openpyxl_recipe},
}
