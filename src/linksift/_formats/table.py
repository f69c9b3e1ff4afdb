"""The table of formats. A new format is one row here and one module in `_readers`.

Sniffing, the values of the `format` option, the command's help and the messages all follow from it.
"""

from typing import NamedTuple

from . import signatures
from .signatures import Signature, office_package, ole_with, starts_like, starts_with


class Format(NamedTuple):
    name: str  # in `Result.format` and the `format` option
    title: str  # in help and messages
    reader: str | None = None  # the module with its `read`, if that is not `linksift._readers.NAME`
    extensions: str = ""  # parted by spaces, as are the media types
    media_types: str = ""
    signature: Signature | None = None
    is_binary: bool = False  # it cannot be given as `str`, and a file without the signature is not of it
    needs_signature: bool = False  # a textual format whose name alone counts for nothing
    is_never_a_page: bool = False  # a web page under its name is a failed download, not a program's export
    is_archive: bool = False  # it has no links of its own, and `scan` gives a result for each of its members
    is_endless: bool = False  # an archive of any length: it is streamed, and the limits hold for each member alone
    is_crawl: bool = False  # an archive whose members have addresses of their own, and are never merged
    is_mail: bool = False  # a visit to its links may confirm or unsubscribe
    streams: bool = False  # a long text of it can be read in blocks, cut anywhere between two links
    skims: bool = False  # its reader also has `skim`, which spares `extract_urls` the places and labels


_OPENDOCUMENT_KINDS = ("text", "spreadsheet", "presentation", "graphics")

# Where several signatures fit a document, the first wins.
FORMATS = (
    Format(
        name="text",
        title="plain text",
        # Source code is here because it quotes markup without being any.
        extensions="txt text log csv tsv json jsonl xml yaml yml toml ini cfg conf adoc asciidoc "
        "tex ltx bib bbl sty cls sql patch diff py js ts java c h cpp go rs rb sh",
        media_types="text/plain text/csv text/javascript application/javascript application/json",
        streams=True,
        skims=True,
    ),
    Format(
        name="html",
        title="HTML",
        extensions="html htm xhtml shtml",
        media_types="text/html application/xhtml+xml",
        skims=True,
    ),
    Format(
        name="markdown",
        title="Markdown",
        reader="linksift._readers.markdown.reading",
        extensions="md markdown mdown mkd mkdn mdx qmd",
        media_types="text/markdown text/x-markdown",
    ),
    Format(
        name="rst",
        title="reStructuredText",
        extensions="rst rest",
        media_types="text/x-rst text/prs.fallenstein.rst",
    ),
    Format(
        name="warc",
        title="WARC",
        extensions="warc wet",
        signature=starts_with(b"WARC/1."),
        is_binary=True,
        is_archive=True,
        is_endless=True,
        is_crawl=True,
    ),
    Format(
        name="tar",
        title="tar",
        extensions="tar tgz tbz tbz2 txz",
        media_types="application/x-tar application/x-gtar",
        signature=signatures.is_tar,
        is_binary=True,
        is_archive=True,
    ),
    Format(
        name="pdf",
        title="PDF",
        extensions="pdf",
        media_types="application/pdf",
        signature=signatures.is_pdf,
        is_binary=True,
        is_never_a_page=True,
    ),
    Format(
        name="docx",
        title="Word",
        extensions="docx docm dotx dotm",
        media_types="application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        signature=office_package("word/document.xml", rb"(?:wordprocessingml|ms-word)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
        is_never_a_page=True,
    ),
    Format(
        name="xlsx",
        title="Excel",
        extensions="xlsx xlsm xltx xltm xlam",
        media_types="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        signature=office_package("xl/workbook.xml", rb"(?:spreadsheetml|ms-excel)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
    ),
    Format(
        name="pptx",
        title="PowerPoint",
        extensions="pptx pptm potx potm ppsx ppsm",
        media_types="application/vnd.openxmlformats-officedocument.presentationml.presentation",
        signature=office_package("ppt/presentation.xml", rb"(?:presentationml|ms-powerpoint)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
    ),
    Format(
        name="odf",
        title="OpenDocument",
        extensions="odt ods odp odg ott ots otp otg",
        media_types=" ".join(f"application/vnd.oasis.opendocument.{kind}" for kind in _OPENDOCUMENT_KINDS),
        signature=signatures.is_opendocument,
        is_binary=True,
    ),
    Format(
        name="doc",
        title="Word 97",
        extensions="doc",  # its templates are `.dot`, but so are the graphs of Graphviz
        media_types="application/msword",
        signature=ole_with("WordDocument"),
        is_binary=True,
    ),
    Format(
        name="xls",
        title="Excel 97",
        extensions="xls xlt xla",  # and no media type, since Windows gives Excel's to any CSV
        signature=signatures.is_old_workbook,
        is_binary=True,
    ),
    Format(
        name="ppt",
        title="PowerPoint 97",
        extensions="ppt pps",  # its templates are `.pot`, but so are those of gettext
        media_types="application/vnd.ms-powerpoint",
        signature=ole_with("PowerPoint Document"),
        is_binary=True,
    ),
    Format(
        name="rtf",
        title="RTF",
        extensions="rtf",
        media_types="application/rtf text/rtf",
        signature=starts_like(rb"\s*\{\\rtf"),
        needs_signature=True,
    ),
    Format(
        name="mbox",
        title="mbox",
        extensions="mbox mbx",
        media_types="application/mbox",
        signature=signatures.is_mailbox,
        is_mail=True,
        is_archive=True,
        is_endless=True,
    ),
    Format(
        name="mail",
        title="mail",
        extensions="eml emlx mht mhtml",
        media_types="message/rfc822 multipart/related application/x-mimearchive",
        signature=signatures.is_mail,
        is_mail=True,
    ),
    Format(
        name="msg",
        title="Outlook",
        extensions="msg oft",
        media_types="application/vnd.ms-outlook",
        signature=signatures.is_outlook_message,
        is_mail=True,
        is_binary=True,
    ),
    Format(
        name="epub",
        title="EPUB",
        extensions="epub",
        media_types="application/epub+zip",
        signature=signatures.is_epub,
        is_binary=True,
    ),
    Format(
        name="webarchive",
        title="Safari",
        extensions="webarchive",
        media_types="application/x-webarchive",
        signature=signatures.is_web_archive,
        is_binary=True,
    ),
    Format(
        name="notebook",
        title="notebooks",
        extensions="ipynb",
        media_types="application/x-ipynb+json",
        signature=signatures.is_notebook,
    ),
    Format(
        name="text",
        title="calendars and contacts",
        reader="linksift._readers.calendar",
        extensions="ics ical ifb vcs vcard",  # and `.vcf`, but that is also a table of genes
        media_types="text/calendar text/vcard text/x-vcard",
        signature=starts_like(rb"(?i)\s*BEGIN:V(?:CALENDAR|CARD)\s"),
    ),
    Format(
        name="text",
        title="style sheets",
        reader="linksift._readers.css",
        extensions="css",
        media_types="text/css",
    ),
    Format(
        name="text",
        title="shortcuts",
        reader="linksift._readers.shortcut",
        extensions="url website webloc inetloc ftploc fileloc mailloc",
        signature=signatures.is_shortcut,
    ),
    Format(
        name="text",
        title="binary shortcuts",
        reader="linksift._readers.shortcut",
        signature=starts_like(rb"bplist00.{3,30}?SURL"),  # a short dictionary with the key `URL`
        is_binary=True,
    ),
    Format(
        name="feed",
        title="feeds",
        extensions="rss atom",
        media_types="application/rss+xml application/atom+xml",
        signature=signatures.is_feed,
    ),
    Format(
        name="sitemap",
        title="sitemaps",
        reader="linksift._readers.feed",
        signature=signatures.is_sitemap,
    ),
    Format(
        name="zip",
        title="ZIP",
        extensions="zip",
        media_types="application/zip",
        signature=lambda probe: probe.is_zip,
        is_binary=True,
        is_archive=True,
    ),
    Format(
        name="image",  # without a signature, since a picture is a document only on request
        title="pictures (with --ocr or --qr)",
        is_binary=True,
    ),
)

# What the `format` option takes. For a crawl, it is the responses' format. Of two rows, the first has the name.
BY_NAME: dict[str, Format] = {}
for _format in FORMATS:
    if not _format.is_crawl:
        BY_NAME.setdefault(_format.name, _format)
BY_EXTENSION = {extension: format for format in FORMATS for extension in format.extensions.split()}
BY_MEDIA_TYPE = {media_type: format for format in FORMATS for media_type in format.media_types.split()}


def titles() -> str:
    """`plain text, HTML and PDF`"""
    *others, last = (format.title for format in BY_NAME.values())
    return f"{', '.join(others)} and {last}"
