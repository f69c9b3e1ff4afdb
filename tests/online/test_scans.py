from pictures import printed, saved

from linksift._readers.image import lines


def test_a_link_that_only_ocr_read_is_never_called_dead(server, tree, run, monkeypatch, needs_ocr):
    gone, also_typed = server.url("code=404"), server.url("code=410")
    monkeypatch.setattr(lines, "outlines_in", lambda pixels: [[0, 99, 99 + 9j, 9j]])
    monkeypatch.setattr(lines, "text_in", lambda line: (f"{gone} {also_typed}", 1.0))
    monkeypatch.setattr("linksift._cli.extract._workforce", lambda *arguments: None)  # the stand-ins are here
    tree({"a.png": saved(printed("ink")), "b.txt": also_typed})
    _, out, err = run(".", "--ocr")
    assert f"{gone} (unverified" in out
    assert f"{also_typed} (dead" in out
    assert "1 unverified, 1 dead" in err
