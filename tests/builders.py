"""Builds the small PDF, Word and WARC files that tests and benchmarks need, each with one thing to show."""

import gzip
import io
import os
import tarfile
import zipfile
import zlib
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
E = "https://example.com"


def marked(sample):
    """`see ⟦https://example.com⟧.` as the text and the spans that are marked in it."""
    text, spans = "", []
    for index, piece in enumerate(sample.replace("⟧", "⟦").split("⟦")):
        if index % 2:
            spans.append((len(text), len(text) + len(piece)))
        text += piece
    return text, spans


def everything(result):
    found = [*result.occurrences, *result.relative, *result.rejected]
    return sorted(found, key=lambda each: (each.used_at or each.location).start or 0)


def spans(result):
    return sorted((each.location.start, each.location.end) for each in everything(result))


def places(result):
    return [(str(found.location), found.url.removeprefix(E)) for found in result.occurrences]


def codes(result):
    return [(notice.code, notice.location.source) for notice in result.warnings]


def pdf_text(*lines):
    """A content stream: line `n` stands at `pdf_box(n)`, in 10-point Courier."""
    shown = (line.replace("\\", r"\\").replace("(", r"\(").replace(")", r"\)") for line in lines)
    return ("BT /F 10 Tf 14 TL 20 780 Td " + " T* ".join(f"({line}) Tj" for line in shown) + " ET").encode("cp1252")


def pdf_box(line, start=0, end=90):
    return f"/Rect [{20 + 6 * start} {777 - 14 * line} {20 + 6 * end} {790 - 14 * line}]"


def pdf_link(url, line=0, start=0, end=90):
    return f"<< /Subtype /Link {pdf_box(line, start, end)} /A << /S /URI /URI ({url}) >> >>"


def pdf_stream(data, entries=""):
    return f"<< /Length {len(data)} {entries} >>\nstream\n".encode() + data + b"\nendstream"


def pdf(*pages, catalog="", objects=(), resources=""):
    """A page is its content, or that and its annotations. `objects` are numbered from 4."""
    first = 4 + len(objects)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(pages)))
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        *objects,
    ]
    for index, page in enumerate(pages):
        content, annotations = page if isinstance(page, tuple) else (page, [])
        bodies.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {first + 2 * index + 1} 0 R"
            f" /Resources << /Font << /F 3 0 R >> {resources} >> /Annots [{' '.join(annotations)}] >>"
        )
        bodies.append(content if content.startswith(b"<<") else pdf_stream(content))
    data, offsets = bytearray(b"%PDF-1.7\n"), []
    for number, body in enumerate(bodies, 1):
        offsets.append(len(data))
        data += f"{number} 0 obj\n".encode() + (body if isinstance(body, bytes) else body.encode()) + b"\nendobj\n"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    trailer = f"trailer << /Size {len(bodies) + 1} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {len(bodies) + 1}\n0000000000 65535 f \n{table}{trailer}".encode()


def deflated(data, times=1):
    packer = zlib.compressobj()
    return b"".join(packer.compress(data) for _ in range(times)) + packer.flush()


_OFFICE = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:r="{_OFFICE}/officeDocument/2006/relationships"'
    f' xmlns:a="{_OFFICE}/drawingml/2006/main" xmlns:mc="{_OFFICE}/markup-compatibility/2006"'
    ' xmlns:v="urn:schemas-microsoft-com:vml"'
)


def paragraph(*content):
    return f"<w:p>{''.join(each if each.startswith('<') else run(each) for each in content)}</w:p>"


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def instruction(text):
    return f'<w:r><w:instrText xml:space="preserve">{escape(text)}</w:instrText></w:r>'


def field(*instructions, label="label"):
    code = "".join(map(instruction, instructions))
    return field_mark("begin") + code + field_mark("separate") + run(label) + field_mark("end")


def hyperlink(key, label="label", attributes=""):
    return f'<w:hyperlink r:id="{key}" {attributes}>{run(label)}</w:hyperlink>'


def word_part(root, content):
    return f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"


def relationships(targets):
    """`{id: (type, target)}`; a target with a colon is external."""
    rows = "".join(
        f'<Relationship Id="{key}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" Target={quoteattr(target)}'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for key, (kind, target) in targets.items()
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{rows}</Relationships>'


def docx(body, targets=None, parts=None, edit=lambda xml: xml):
    main_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        f'<Override PartName="/word/document.xml" ContentType="{main_type}"/></Types>',
        "_rels/.rels": relationships({"main": ("officeDocument", "word/document.xml")}),
        "word/document.xml": word_part("document", f"<w:body>{body}</w:body>"),
        "word/_rels/document.xml.rels": relationships(targets or {}),
    }
    return zipped({name: edit(content) for name, content in (members | (parts or {})).items()})


def tarred(files, *entries, **keywords):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w", **keywords) as archive:
        for entry in entries:
            archive.addfile(entry)
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def warc_record(address, body, headers="Content-Type: text/html", kind="response"):
    message = f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {address}\r\nContent-Length: {len(message)}\r\n\r\n"
    return head.encode() + message + b"\r\n\r\n"


def warc(records, packed=False):
    return b"".join(map(gzip.compress, records) if packed else records)


def scanned_pdf(pages):
    picture = pdf_stream(b"\0", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8")
    return pdf(*[b"600 0 0 800 0 0 cm /I Do"] * pages, objects=[picture], resources="/XObject << /I 4 0 R >>")


def slashed(text):
    """A path, or output that holds one, as it is written outside Windows."""
    return text.replace(os.sep, "/")
