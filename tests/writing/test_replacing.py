import os
import stat

import pytest

from linksift._writing.replacing import replace_file, replacing


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_replaced_file_keeps_its_mode(tree):
    path = tree({"a": "old"}) / "a"
    path.chmod(0o440)
    replace_file("a", b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), os.listdir()) == ("new", 0o440, ["a"])


def test_an_error_names_the_file_and_not_its_draft(tree):
    with pytest.raises(FileNotFoundError) as caught:
        replace_file("absent/a", b"new")
    assert caught.value.filename == "absent/a"


@pytest.mark.parametrize(("rescues", "left"), [(False, ["old"]), (True, ["new", "old"])])
def test_a_locked_file_stays_and_its_draft_is_kept_only_if_asked(tree, monkeypatch, rescues, left):
    def refuse(draft, path):
        raise PermissionError(13, "Permission denied", draft)

    folder = tree({"a.csv": "old"})
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError) as caught, replacing("a.csv", rescues=rescues) as draft:
        draft.write(b"new")
    assert sorted(path.read_text() for path in folder.iterdir()) == left
    assert ("the output is in a-" in str(caught.value)) == rescues
