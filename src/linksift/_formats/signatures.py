"""How a format is known by its bytes. A signature is a question put to a `Probe` of the document."""

import io
import re
from collections.abc import Callable
from functools import cached_property
from typing import IO

from .._errors import damaged
from .._patterns import lazily_compiled

OLE_MAGIC = b"\xd0\xcf\x11\xe0"
BZIP2_OR_XZ = lazily_compiled(rb"BZh[1-9]1AY&SY|\xfd7zXZ\0")
TAR_BLOCK = 512  # bytes
# Not every program escapes a body's own lines that begin with `From `, so a mailbox's must show more than that.
FROM_LINE = rb"""From [ ] (?:
      .{0,200}? \w{3} [ ]+ \w{3} [ ]+ \d\d? [ ]+ \d\d?:\d\d [\w :+-]{0,20} \d{4} [ \d\r+-]{0,20}  # the date of RFC 4155
    | (?! .{0,300} :// ) (?: \S{0,200}+ [ \r]{0,9} | .{0,200}? \d:\d\d .{0,100}+ )   # any other or none, above a header
      (?= \n (?: >From | (?i: From | To | Date | Subject | Received | Sender | Status | \w{1,30}-[\w-]{1,50} ) : ) )
    ) (?=\n)"""
MAIL_HEADER = lazily_compiled(
    rb"""^ ( From | To | Cc | Subject | Date | Message-ID | Received | Return-Path | Delivered-To
           | MIME-Version | Content-Type | Content-Transfer-Encoding ) [ \t]* :""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)

_PDF_HEADER = lazily_compiled(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_PDF_OBJECT = lazily_compiled(rb"\d \d obj\b")
_HEADER_BLOCK = lazily_compiled(rb"(?:[!-9;-~]++:[^\r\n]*+(?:\r\n?|\n)(?:[ \t][^\r\n]*+(?:\r\n?|\n))*+)++")
# What stands above a stored message: a mailbox's line, Apple Mail's count of bytes, or the answer of POP3 or IMAP.
_ENVELOPE = lazily_compiled(rb"(?:(?:>?From |\d++ *+(?=\r?\n)|\+OK\b|\* \d++ FETCH )[^\r\n]*+(?:\r\n?|\n))++")
_MIME = lazily_compiled(rb"(?im)^(?:MIME-Version[ \t]*:|Content-Type:\s*multipart/|Content-Transfer-Encoding:)")
_ENOUGH_MAIL_HEADERS = 3
MAIL_HEADERS_WITHIN = 2**16  # bytes
_FIRST_HEADERS = lazily_compiled(
    rb"""[\s\x01\xef\xbb\xbf\xfe\xff]*+           # byte-order marks, and what parts the messages in MMDF
         (?P<envelope> \d++ [ \t]*+ \r?\n        # Apple Mail's count of bytes
                     | >?From [ ] [^\r\n]*+ (?: \r\n? | \n ) )?
         (?P<headers> (?= [\w-]++ : (?!//) ) (?: [^\r\n]++ (?: \r\n? | \n )? )++ )""",
    re.VERBOSE,
)
_TELLING_HEADER = lazily_compiled(
    rb"""(?: From | Return-Path | Delivered-To | Message-ID ) : [^@]*+ @
       | Received: \s*+ (?: from | by ) \s | List-Unsubscribe: | DKIM-Signature: | X-Mozilla-Status:""",
    re.VERBOSE | re.IGNORECASE,
)
_MAIL_IN_RAW_BYTES = lazily_compiled(rb"\n(?:Subject|Message-I[Dd]|MIME-Version): |_\0_\0s\0u\0b\0s\0t\0g\0")
_NOTEBOOK = lazily_compiled(rb'\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:')
_XML_ROOT = lazily_compiled(
    rb"""(?: \s++ | <\? [^>]*+ > | <!-- (?: [^-]++ | -(?!->) )*+ -->
           | <!DOCTYPE [^>\[]*+ (?: \[ [^\]]*+ \] \s*+ )? >
           | <br [ ]? /? > | (?: <b> | PHP [ ] )? (?: Warning | Notice | Deprecated ) (?: </b> )? : .*+ )*+  # PHP's
         < (?P<name> (?: [\w.-]++ : )? (?P<local> \w++ ) )""",
    re.VERBOSE,
)
_FEED_NAMESPACE = lazily_compiled(rb"/2005/Atom|purl\.org/(?:atom/ns|rss/1\.0)|netscape\.com/rdf/simple|<entry[\s>]")
_SHORTCUT = lazily_compiled(
    rb"""(?xs) (?= \s*\[ ) .{0,2000}? \[ (?i: InternetShortcut ) \] \s*? [\r\n]
       | <\?xml .{0,300}? <dict> \s* <key>URL</key> \s* <string> [^<]* </string> \s* </dict> \s* </plist>"""
)
_ZIP_ENTRY, _ZIP_ENTRY_SIZE = b"PK\x01\x02", 46  # in the list at a ZIP's end; at least so many bytes
_ZIP_FIRST_NAME = 30  # the offset of the first entry's name, which its content follows
_FLAT_OPENDOCUMENT = lazily_compiled(rb"office:document\s|(?:\w+:)?document\s[^>]*:opendocument:xmlns:office:")
_BARE_WORKBOOK = lazily_compiled(rb"(?s)\x09[\x02\x04\x08][\x06\x08\x10]\0..(?:[\x05\x10\x20\x40]\0|\0\x01)")
_TAR_CHECKSUM = lazily_compiled(rb"(?s).{148} *([0-7]{3,7})[ \0]")
_PDF_HEADER_WITHIN = 1024  # bytes, as in Acrobat
_MAX_CONTENT_TYPES = 2**20  # bytes of `[Content_Types].xml` that are searched


class Probe:
    """`head` is the first bytes, `whole` gives them all, and `expected` is the format that its name promises.

    Only a container, which is a ZIP or an OLE compound file, is ever asked for whole. Of a text, `head`
    is in UTF-8 and has no byte-order mark.
    """

    def __init__(self, head: bytes, expected: str | None, whole: Callable[[], IO[bytes]] = io.BytesIO) -> None:
        self.head, self.expected = head, expected
        self._whole = whole
        self.is_zip = head.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self.is_ole = head.startswith(OLE_MAGIC)

    def count_zip_entries(self, enough: int) -> int:
        """Counts their marks, since listing them takes memory for each. A file too small to hold `enough` gives 0."""
        file = self._whole()
        if not self.is_zip or file.seek(0, io.SEEK_END) < enough * _ZIP_ENTRY_SIZE:
            return 0
        file.seek(0)
        return sum(block.count(_ZIP_ENTRY) for block in iter(lambda: file.read(2**20), b""))

    @cached_property
    def zip_entries(self) -> frozenset[str]:
        """In lower case. Raises `DocumentError` for a ZIP that cannot be listed."""
        if not self.is_zip:
            return frozenset()
        from zipfile import BadZipFile, ZipFile

        file = self._whole()
        try:
            with ZipFile(file) as archive:
                names = archive.namelist()
        except (BadZipFile, ValueError, NotImplementedError, OSError) as error:
            raise damaged("the Office or ZIP file", error) from None
        return frozenset(name.replace("\\", "/").lower() for name in names)

    @cached_property
    def content_types(self) -> bytes:
        """The part in which an Office package says what it is, or nothing."""
        if "[content_types].xml" not in self.zip_entries:
            return b""
        import zlib
        from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

        try:
            with ZipFile(self._whole()) as archive:
                part = archive.getinfo("[Content_Types].xml")
                if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these unpack in bounded steps
                    return b""
                with archive.open(part) as stream:
                    return stream.read(_MAX_CONTENT_TYPES)
        except (BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError, OSError):
            return b""

    @cached_property
    def ole_streams(self) -> set[str]:
        """Those at the top, in lower case. Raises `DocumentError` for a file that cannot be listed."""
        from .._input.compound import Storage

        return Storage.root_of(self._whole()).streams if self.is_ole else set()


Signature = Callable[[Probe], bool]


def starts_with(*magics: bytes) -> Signature:
    return lambda probe: probe.head.startswith(magics)


def starts_like(pattern: bytes) -> Signature:
    compiled = lazily_compiled(pattern, re.DOTALL)
    return lambda probe: compiled.match(probe.head) is not None


def zip_with(entry: str) -> Signature:
    return lambda probe: probe.is_zip and entry.lower() in probe.zip_entries


def office_package(usual_main_part: str, main_type: bytes) -> Signature:
    """A package may give its main part any name. Then the pattern `main_type` finds it among the content types."""
    usual = {usual_main_part, usual_main_part.replace("/", "/_rels/") + ".rels"}  # the second outlives a lost part
    return lambda probe: probe.is_zip and bool(usual & probe.zip_entries or re.search(main_type, probe.content_types))


def ole_with(stream: str) -> Signature:
    return lambda probe: probe.is_ole and stream.lower() in probe.ole_streams


def is_pdf(probe: Probe) -> bool:
    """Viewers allow junk before the header, but a text that quotes a PDF is still a text."""
    head = probe.head
    if probe.is_zip or probe.is_ole:
        return False  # it may begin with a PDF that it holds
    if probe.expected == "pdf":
        return b"%PDF-" in head[:_PDF_HEADER_WITHIN]
    header = _PDF_HEADER.search(head, 0, _PDF_HEADER_WITHIN)
    if not header:
        return False
    if not head[: header.start()].strip(b"\xef\xbb\xbf \t\r\n"):
        return True
    return bool(_PDF_OBJECT.search(head, 0, 2 * _PDF_HEADER_WITHIN)) and head.rstrip().endswith(b"%%EOF")


def is_old_workbook(probe: Probe) -> bool:
    """Excel 3 and 4, and simple exports, write the stream without a compound file around it."""
    return (
        not {"workbook", "book"}.isdisjoint(probe.ole_streams)
        if probe.is_ole
        else bool(_BARE_WORKBOOK.match(probe.head))
    )


def is_tar(probe: Probe) -> bool:
    """gzip has been unpacked by now. bzip2 or xz that gives nothing counts too, so that its damage is reported."""
    head = probe.head
    if BZIP2_OR_XZ.match(head):
        from .._input.inputs import unpacking

        try:
            head = next(unpacking(io.BytesIO(head)), b"")
        except (ValueError, EOFError):
            return True
    is_empty = probe.expected == "tar" and head.startswith(bytes(2 * TAR_BLOCK))
    return is_empty or is_tar_header(head[:TAR_BLOCK])


def is_tar_header(block: bytes) -> bool:
    """The oldest have no mark, but all have a checksum, in which its own field counts as spaces."""
    checksum = _TAR_CHECKSUM.match(block) if b"\0" in block else None
    if not checksum:
        return False
    return block.startswith(b"ustar", 257) or int(checksum[1], 8) == sum(block[:148] + b" " * 8 + block[156:])


def is_opendocument(probe: Probe) -> bool:
    if not probe.is_zip:
        return _is_flat_opendocument(probe.head.removeprefix(b"\xef\xbb\xbf"))
    if probe.head.startswith(b"mimetypeapplication/vnd.oasis.opendocument.", _ZIP_FIRST_NAME):
        return True
    is_marked = probe.expected == "odf" or not {"mimetype", "meta-inf/manifest.xml"}.isdisjoint(probe.zip_entries)
    is_remnant = probe.expected == "odf" and not {"mimetype", "styles.xml"}.isdisjoint(probe.zip_entries)
    return is_remnant or (is_marked and not {"content.xml", "encrypted-package"}.isdisjoint(probe.zip_entries))


def _is_flat_opendocument(head: bytes) -> bool:
    root = _XML_ROOT.match(head)
    return root is not None and _FLAT_OPENDOCUMENT.match(head, root.start("name")) is not None


def is_epub(probe: Probe) -> bool:
    """A damaged one may lack its container. Then it takes another sign, and something to read."""
    entries = probe.zip_entries
    is_marked = probe.expected == "epub" or b"mimetypeapplication/epub+zip" in probe.head[:100]
    endings = (".opf", ".xhtml", ".html", ".htm") if is_marked else (".opf",) if "mimetype" in entries else ()
    return "meta-inf/container.xml" in entries or any(name.endswith(endings) for name in entries)


def is_web_archive(probe: Probe) -> bool:
    """A property list, binary or in XML."""
    head = probe.head
    if head.startswith(b"bplist00"):
        return probe.expected == "webarchive" or b"WebMainResource" in head
    return head.startswith((b"<?xml", b"<plist")) and b"<plist" in head[:300] and b"<key>WebMainResource<" in head


def is_outlook_message(probe: Probe) -> bool:
    return probe.is_ole and any(name.startswith("__substg1.0_") for name in probe.ole_streams)


def is_mail(probe: Probe) -> bool:
    """A note may quote a few headers. So one that is named as text counts as mail only if it has MIME's headers."""
    envelope = _ENVELOPE.match(probe.head)
    block = _HEADER_BLOCK.match(probe.head, envelope.end() if envelope else 0)
    if not block:
        return False
    names = {name.lower() for name in MAIL_HEADER.findall(block[0])}
    if _MIME.search(block[0]):
        return len(names) > 1 or probe.expected is None
    signs = len(names) + 1 if envelope else len(names)
    return signs >= _ENOUGH_MAIL_HEADERS and probe.expected not in ("text", "markdown", "html")


def is_mailbox(probe: Probe) -> bool:
    """An `.eml` file may begin with a `From ` line too. It is a mailbox only if it has a second one."""
    if not probe.head.startswith(b"From ") or not is_mail(probe):
        return False
    return probe.expected != "mail" or re.search(rb"\n" + FROM_LINE, probe.head, re.VERBOSE) is not None


def may_be_mail(head: bytes) -> bool:
    """Laxer than `is_mail`, since a wrong yes only keeps `--online` from visiting the document's links."""
    if head.startswith((b"PK\x03\x04", OLE_MAGIC)) or head[257:262] == b"ustar":  # a container that is searched as text
        return _MAIL_IN_RAW_BYTES.search(head) is not None
    start = _FIRST_HEADERS.match(head[:MAIL_HEADERS_WITHIN].replace(b"\0", b""))  # without zeros, UTF-16 is ASCII
    if not start:
        return False
    lines = start["headers"].splitlines()
    names = {header[1].lower() for header in map(MAIL_HEADER.match, lines) if header}
    signs = len(names) + (2 if start["envelope"] else 0)
    return signs >= _ENOUGH_MAIL_HEADERS or any(_TELLING_HEADER.match(line) or _MIME.match(line) for line in lines)


def is_shortcut(probe: Probe) -> bool:
    return probe.expected in (None, "text") and _SHORTCUT.match(probe.head) is not None


def is_notebook(probe: Probe) -> bool:
    return probe.expected != "text" and _NOTEBOOK.match(probe.head) is not None and b'"cell_type"' in probe.head


def is_feed(probe: Probe) -> bool:
    """RSS 1.0 has the root of any RDF, and Atom's is a common word, so there the namespace decides."""
    root = _XML_ROOT.match(probe.head)
    if root and root["local"] == b"entry":
        return b"/2005/Atom" in probe.head
    if not root or root["local"] not in (b"rss", b"feed", b"RDF"):
        return False
    return root["local"] == b"rss" or _FEED_NAMESPACE.search(probe.head) is not None


def is_sitemap(probe: Probe) -> bool:
    root = _XML_ROOT.match(probe.head)
    return root is not None and root["local"] in (b"urlset", b"sitemapindex")
