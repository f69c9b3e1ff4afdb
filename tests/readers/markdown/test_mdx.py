import pytest
from builders import E

from linksift import extract, rewrite


@pytest.mark.parametrize(
    "program",
    [
        f'export const a = {{\n  b: "}}",\n\nc: "{E}/code", // }}\n}}',
        f"export const a = `\n\n{E}/code\n`",
        f"export const A = () => (\n  <p>It's here\n\n  {E}/code, isn't it</p>\n)",
        "export const a = {",
        "export const a = `",
    ],
)
def test_a_program_goes_on_past_blank_lines_until_it_closes_if_it_ever_does(program):
    assert extract(f"{program}\n\n[a]({E}/a)\n", source="a.mdx").urls == [f"{E}/a"]


@pytest.mark.parametrize("written", ['{"/a"}', "{ '/a' }", "{`/a`}"])
def test_a_string_in_braces_is_a_destination_and_is_rewritten_as_a_string(written):
    page = f"<a style={{{{ top: 0 }}}} href={written}>a</a>"
    assert extract(page, source="a.mdx", base_url=E).urls == [f"{E}/a"]
    assert rewrite(page, lambda found: "/b?c&d", source="a.mdx") == page.replace("/a", "/b?c&d", 1)


def test_a_computed_destination_gives_the_urls_that_it_spells_out():
    page = f'<a href={{old ? "{E}/a" : "{E}/b"}}>a</a>'
    assert extract(page, source="a.mdx", base_url=E).urls == [f"{E}/a", f"{E}/b"]
