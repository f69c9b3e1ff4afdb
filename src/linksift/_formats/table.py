"""The table of formats. A new format is one row here and one module in `_readers`.

Sniffing, the values of the `format` option, the command's help and the messages all follow from it.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from .._patterns import lazily_compiled
from . import signatures
from .signatures import Signature, office_package, ole_with, starts_like, starts_with

if TYPE_CHECKING:
    from .._input.document import Document
    from .._model import Reading
    from .._options import Options

Reader = Callable[["Document", "Options"], "Reading"]


class Format(NamedTuple):
    name: str  # in `Result.format` and the `format` option
    title: str  # in help and messages
    reader: str  # the module whose `read` is its `Reader`
    extensions: str = ""  # parted by spaces, as are the media types
    media_types: str = ""
    signature: Signature | None = None
    is_binary: bool = False  # it cannot be given as `str`, and a file without the signature is not of it
    needs_signature: bool = False  # a textual format whose name alone counts for nothing
    is_never_a_page: bool = False  # a web page under its name is a failed download, not a program's export
    is_archive: bool = False  # it has no links of its own, and `scan` gives a result for each of its members
    is_endless: bool = False  # an archive that is streamed, with limits for each member instead of for all
    is_crawl: bool = False  # an archive whose members have addresses of their own, and are never merged
    is_mail: bool = False  # a visit to its links may confirm or unsubscribe
    streams: bool = False  # any block that ends between two links can be read alone

    def read(self, document: "Document", options: "Options") -> "Reading":
        return _loaded(self.reader)(document, options)


_OPENDOCUMENT_KINDS = ("text", "spreadsheet", "presentation", "graphics")

# Where several signatures fit a document, the first wins.
FORMATS = (
    Format(
        name="text",
        title="plain text",
        reader="linksift._readers.text",
        # Source code is here because it quotes markup without being any.
        extensions="txt text log csv tsv json jsonl xml yaml yml toml ini cfg conf rst adoc asciidoc "
        "tex ltx bib bbl sty cls sql patch diff py js ts java c h cpp go rs rb sh",
        media_types="text/plain text/csv text/javascript application/javascript application/json",
        streams=True,
    ),
    Format(
        name="html",
        title="HTML",
        reader="linksift._readers.html",
        extensions="html htm xhtml shtml",
        media_types="text/html application/xhtml+xml",
    ),
    Format(
        name="markdown",
        title="Markdown",
        reader="linksift._readers.markdown.reading",
        extensions="md markdown mdown mkd mkdn mdx",
        media_types="text/markdown text/x-markdown",
    ),
    Format(
        name="warc",
        title="WARC",
        reader="linksift._readers.warc",
        extensions="warc wet",
        signature=starts_with(b"WARC/1."),
        is_binary=True,
        is_archive=True,
        is_endless=True,
        is_crawl=True,
    ),
    Format(
        name="pdf",
        title="PDF",
        reader="linksift._readers.pdf",
        extensions="pdf",
        media_types="application/pdf",
        signature=signatures.is_pdf,
        is_binary=True,
        is_never_a_page=True,
    ),
    Format(
        name="docx",
        title="Word",
        reader="linksift._readers.docx",
        extensions="docx docm dotx dotm",
        media_types="application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        signature=office_package("word/document.xml", rb"(?:wordprocessingml|ms-word)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
        is_never_a_page=True,
    ),
    Format(
        name="xlsx",
        title="Excel",
        reader="linksift._readers.xlsx",
        extensions="xlsx xlsm xltx xltm xlam",
        media_types="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        signature=office_package("xl/workbook.xml", rb"(?:spreadsheetml|ms-excel)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
    ),
    Format(
        name="pptx",
        title="PowerPoint",
        reader="linksift._readers.pptx",
        extensions="pptx pptm potx potm ppsx ppsm",
        media_types="application/vnd.openxmlformats-officedocument.presentationml.presentation",
        signature=office_package("ppt/presentation.xml", rb"(?:presentationml|ms-powerpoint)\.[\w.]{1,40}\.main\+xml"),
        is_binary=True,
    ),
    Format(
        name="odf",
        title="OpenDocument",
        reader="linksift._readers.odf",
        extensions="odt ods odp odg ott ots otp otg",
        media_types=" ".join(f"application/vnd.oasis.opendocument.{kind}" for kind in _OPENDOCUMENT_KINDS),
        signature=signatures.is_opendocument,
        is_binary=True,
    ),
    Format(
        name="doc",
        title="Word 97",
        reader="linksift._readers.doc",
        extensions="doc",  # its templates are `.dot`, but so are the graphs of Graphviz
        media_types="application/msword",
        signature=ole_with("WordDocument"),
        is_binary=True,
    ),
    Format(
        name="rtf",
        title="RTF",
        reader="linksift._readers.rtf",
        extensions="rtf",
        media_types="application/rtf text/rtf",
        signature=starts_like(rb"\s*\{\\rtf"),
        needs_signature=True,
    ),
    Format(
        name="mbox",
        title="mbox",
        reader="linksift._readers.mbox",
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
        reader="linksift._readers.mail",
        extensions="eml emlx mht mhtml",
        media_types="message/rfc822 multipart/related application/x-mimearchive",
        signature=signatures.is_mail,
        is_mail=True,
    ),
    Format(
        name="msg",
        title="Outlook",
        reader="linksift._readers.msg",
        extensions="msg oft",
        media_types="application/vnd.ms-outlook",
        signature=signatures.is_outlook_message,
        is_mail=True,
        is_binary=True,
    ),
    Format(
        name="epub",
        title="EPUB",
        reader="linksift._readers.epub",
        extensions="epub",
        media_types="application/epub+zip",
        signature=signatures.is_epub,
        is_binary=True,
    ),
    Format(
        name="webarchive",
        title="Safari",
        reader="linksift._readers.webarchive",
        extensions="webarchive",
        media_types="application/x-webarchive",
        signature=signatures.is_web_archive,
        is_binary=True,
    ),
    Format(
        name="notebook",
        title="notebooks",
        reader="linksift._readers.notebook",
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
        reader="linksift._readers.feed",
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
        reader="linksift._readers.zip",
        extensions="zip",
        media_types="application/zip",
        signature=lambda probe: probe.is_zip,
        is_binary=True,
        is_archive=True,
    ),
)

# What the `format` option takes. For a crawl, it is the responses' format. Of two rows, the first has the name.
BY_NAME: dict[str, Format] = {}
for _format in FORMATS:
    if not _format.is_crawl:
        BY_NAME.setdefault(_format.name, _format)
BY_EXTENSION = {extension: format for format in FORMATS for extension in format.extensions.split()}
BY_MEDIA_TYPE = {media_type: format for format in FORMATS for media_type in format.media_types.split()}

_IN_MAIL_STORE = lazily_compiled(
    r"""(?xi) \. (?: emlx | emlxpart ) (?: \.gz )? $
      | \. (?: mbox | sbd | mozmsgs ) [/\\]                       # the folders of Apple Mail and Thunderbird
      | [/\\] (?: cur | new ) [/\\] \d{9,} \. [^/\\]++ $          # Maildir
      | [/\\] (?: mbox | inbox ) (?: \.gz )? $"""
)


def is_named_as_mail(source: str | None, extension: str, content_type: str | None) -> bool:
    media_type = (content_type or "").partition(";")[0].strip().lower()
    if any(format and format.is_mail for format in (BY_EXTENSION.get(extension), BY_MEDIA_TYPE.get(media_type))):
        return True
    return source is not None and "://" not in source and _IN_MAIL_STORE.search(f"/{source}") is not None


def titles() -> str:
    """`plain text, HTML and PDF`"""
    *others, last = (format.title for format in BY_NAME.values())
    return f"{', '.join(others)} and {last}"


@cache
def _loaded(module: str) -> Reader:
    read: Reader = import_module(module).read
    return read
