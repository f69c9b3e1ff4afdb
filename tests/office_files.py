"""What the tests of sheets and of slides both build."""

from builders import relationships, zipped

from linksift import extract

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns="{OFFICE}/spreadsheetml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships"'
    f' xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:mc="{OFFICE}/markup-compatibility/2006"'
)


def xml(root, content):
    return f"<{root} {NAMESPACES}>{content}</{root}>"


def labels(result):
    return [found.text for found in result.occurrences]


def shape(runs, link=""):
    return f'<sp><nvSpPr><cNvPr descr="Map">{link}</cNvPr></nvSpPr><txBody><a:p>{runs}</a:p></txBody></sp>'


def run(text, key=None):
    link = f'<a:hlinkClick r:id="{key}"/>' if key else ""
    return f"<a:r><a:rPr>{link}</a:rPr><a:t>{text}</a:t></a:r>"


def deck(slide, targets, parts=None, **options):
    members = {
        "ppt/presentation.xml": xml("presentation", '<sldIdLst><sldId id="1" r:id="z"/><sldId r:id="a"/></sldIdLst>'),
        "ppt/_rels/presentation.xml.rels": relationships({"a": ("slide", "1.xml"), "z": ("slide", "2.xml")}),
        "ppt/1.xml": xml("sld", slide),
        "ppt/_rels/1.xml.rels": relationships(targets),
        "ppt/2.xml": xml("sld", ""),
    }
    return extract(zipped(members | (parts or {})), source="a.pptx", **options)
