import pytest

FILE, ANCHOR = "missing-file", "missing-anchor"


def test_the_configuration_names_files_from_its_root(verdicts):
    config = "root: docs\nstructure:\n  summary: toc.md\nredirects:\n  was: guide/\n  old: ./lost.md\n"
    files = {".gitbook.yaml": config, ".gitbook/assets/a.png": "", "docs/toc.md": "", "docs/guide/README.md": ""}
    assert verdicts(files) == {"./lost.md": FILE}


def test_blocks_name_files_and_an_include_brings_its_anchors(verdicts):
    page = (
        '{% include ".gitbook/includes/part.md" %}\n\n{% file src=".gitbook/assets/lost.pdf" %}\n\n'
        '[a](#shared) [b](#absent) [c](/broken/pages/4XKM) `{% include "quoted.md" %}`\n'
    )
    assert verdicts({"README.md": page, ".gitbook/includes/part.md": "## Shared"}) == {
        **dict.fromkeys((".gitbook/assets/lost.pdf", "/broken/pages/4XKM"), FILE),
        "#absent": ANCHOR,
    }


def test_a_space_in_srcset_is_part_of_the_name(verdicts):
    page = "".join(f'<picture><source srcset=".gitbook/assets/{each} - dark.svg"></picture>' for each in "ab")
    assert verdicts({"README.md": page, ".gitbook/assets/a - dark.svg": ""}) == {".gitbook/assets/b - dark.svg": FILE}


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("## Wind & tide", "wind-and-tide"),
        ("## 2. Cast off", "id-2.-cast-off"),
        ('{% tab title="By sea" %}', "by-sea"),
        ("<details>\n\n<summary>Why so?</summary>\n\n</details>", "why-so"),
    ],
)
def test_anchors_are_spelled_in_words(verdicts, text, anchor):
    page = f"{text}\n\n[a](#{anchor}) [b](#not-{anchor})"
    assert verdicts({".gitbook.yaml": "", "README.md": page}) == {f"#not-{anchor}": ANCHOR}
