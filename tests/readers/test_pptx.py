from builders import E, places, relationships
from office_files import deck, labels, run, shape, xml


def test_a_link_over_several_runs_is_one_and_a_slide_counts_by_its_place_in_the_list():
    text = shape(run("Tide ", "a") + run("tables", "a") + run(f" {E}/ty") + run("ped ") + run("Next", "jump"))
    twice = f"<mc:AlternateContent><mc:Choice>{text}</mc:Choice><mc:Fallback>{text}</mc:Fallback></mc:AlternateContent>"
    result = deck(f"<grpSp>{twice}</grpSp>", {"a": ("hyperlink", f"{E}/a"), "jump": ("slide", "2.xml")})
    assert places(result) == [("a.pptx:slide 2", "/a"), ("a.pptx:slide 2", "/typed")]
    assert (labels(result), result.relative, result.warnings) == (["Tide tables", ""], (), ())


def test_diagrams_notes_and_both_kinds_of_comment_are_read_and_a_layouts_link_is_a_resource():
    kinds = {"d": "diagramData", "n": "notesSlide", "c": "comments", "m": "comments", "l": "slideLayout"}
    parts = {f"ppt/{key}.xml": xml("part", shape(run(f"{E}/{key}"))) for key in kinds}
    parts["ppt/c.xml"] = xml("cmLst", f"<cm><text>{E}/c</text></cm>")
    parts["ppt/_rels/l.xml.rels"] = relationships({"a": ("hyperlink", f"{E}/layout")})
    arguments = '<relIds r:dm="d"/>', {key: (kind, f"{key}.xml") for key, kind in kinds.items()}, parts
    assert places(deck(*arguments)) == [
        ("a.pptx:slide 2", "/d"),
        ("a.pptx:slide 2 notes", "/n"),
        ("a.pptx:slide 2 comment", "/c"),
        ("a.pptx:slide 2 comment", "/m"),
    ]
    last = deck(*arguments, resources=True).occurrences[-1]
    assert (last.url, last.kind) == (f"{E}/layout", "resource")


def test_a_url_that_is_typed_on_a_master_or_a_layout_is_a_resource():
    parts = {
        f"ppt/{name}s/{name}1.xml": xml(name, shape(run(f"{E}/{name}"))) for name in ("slideMaster", "slideLayout")
    }
    assert deck("", {}, parts).urls == []
    found = [(each.location.part, each.kind) for each in deck("", {}, parts, resources=True).occurrences]
    assert found == [("slidemaster", "resource"), ("slidelayout", "resource")]


def test_a_raised_mark_on_a_slide_ends_a_url():
    assert deck(shape(run(f"{E}/a") + '<a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r>'), {}).urls == [f"{E}/a"]
