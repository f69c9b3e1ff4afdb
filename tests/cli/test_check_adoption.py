"""What a maintainer meets when switching to `check`: settings, hooks, comments, the baseline and SARIF."""

import json
from pathlib import Path

import pytest
import yaml

from linksift import check
from linksift._cli import main
from linksift._cli.formats import findings

DENIED = '[tool.linksift]\ndeny-domains = ["a.org"]\n'


def sources(command, *words):
    return [each["source"].replace("\\", "/") for each in json.loads(command("check", "-f", "json", *words)[1])]


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": DENIED, "linksift.toml": "require-https = true"},
        {"linksift.toml": f"require-https = true\n{DENIED}"},
    ],
)
def test_settings_in_two_places_all_count(tree, command, files):
    tree(files | {"a.md": "<https://a.org> <http://b.org>"})
    assert [line.split(": ")[1] for line in command("check")[1].splitlines()] == ["policy", "insecure-scheme"]


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": DENIED, "linksift.toml": 'deny-domains = ["b.org"]'},
        {"pyproject.toml": "[linksift]\nstrict = true"},
        {"linksift.toml": f"strikt = true\n{DENIED}"},
    ],
)
def test_a_setting_that_is_not_used_is_a_warning(tree, command, files):
    tree(files | {"a.md": ""})
    assert "unused-setting" in command("check")[2]


@pytest.mark.parametrize("paths", [["."], ["a", "b", "c"], ["a/x.md", "b/x.md", "b/old/x.md", "c/x.md"]])
def test_each_page_takes_the_nearest_settings_whatever_is_checked_with_it(tree, command, paths):
    tree({".git/HEAD": "", "linksift.toml": 'deny-domains = ["a.org"]\nexclude = ["c/", "x.rst"]'})
    tree({"b/linksift.toml": 'exclude = ["/old"]', "c/linksift.toml": "require-https = true"})
    tree(dict.fromkeys(["a/x.md", "b/x.md", "b/old/x.md", "c/x.md"], "<http://a.org>"))
    assert sources(command, *paths) == ["a/x.md"]


def test_each_package_has_its_own_baseline_and_strictness(tree, command):
    tree({"a/linksift.toml": 'baseline = "known.json"', "a/x.md": "[a](gone.md)"})
    tree({"b/linksift.toml": "strict = true", "b/x.md": ""})
    assert command("check", "--update-baseline")[0] == 0
    tree({"a/x.md": ""})
    assert command("check")[0] == 0
    tree({"b/x.md": "<!-- linksift-disable -->"})
    assert command("check")[0] == 1


def test_verbose_names_the_settings_and_the_generator(tree, command):
    tree({"linksift.toml": "", "mkdocs.yml": "site_name: a", "docs/a.md": "", "README.md": ""})
    assert command("check", "--verbose")[2].splitlines()[:3] == [
        "linksift: settings of 2 files: linksift.toml",
        "linksift: generator of 1 page: github",
        "linksift: generator of 1 page: mkdocs, from mkdocs.yml",
    ]


def test_the_hook_checks_what_ci_does(tree, command):
    files = dict.fromkeys(["a.mdown", ".changeset/a.md", "build/a.md", ".github/a.md"], "[a](gone.md)")
    files |= {".gitignore": "build/", "a.py": "", "mkdocs.yml": "nav: [gone.md]", "docs/a.md": ""}
    tree(files | {".git/HEAD": ""})
    hook = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())[0]
    assert sorted(sources(command, *hook["entry"].split()[2:], *files)) == sources(command)
    assert sources(command) == [".github/a.md", "a.mdown", "mkdocs.yml"]


def test_a_configuration_that_is_named_has_its_navigation_checked(tree, command):
    tree({"mkdocs.yml": "nav: [gone.md]", "docs/a.md": "[a](gone.md)", "other.yml": ""})
    assert sources(command, "mkdocs.yml") == ["mkdocs.yml"]
    assert command("check", "other.yml")[0] == 2


def test_pruning_accepts_nothing_new(tree, command):
    tree({"a.md": "[a](one.md) [b](two.md)", "linksift.toml": 'baseline = "known.json"'})
    command("check", "--update-baseline")
    tree({"a.md": "[b](two.md) [b](two.md) [c](three.md)"})
    status, output, _ = command("check", "--prune-baseline")
    entries = json.loads(Path("known.json").read_text())["findings"]
    assert (status, output.count("\n"), [(each["subject"], each["count"]) for each in entries]) == (
        1,
        2,
        [("two.md", 1)],
    )


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_a_warning_that_fails_the_run_is_in_every_format(tree, command, format):
    tree({"a.md": "[a](gone.md)"})
    command("check", "--baseline", "known.json", "--update-baseline")
    tree({"a.md": "Café".encode("cp1252")})
    status, output, _ = command("check", "--baseline", "known.json", "--strict", "-q", "-f", format)
    assert (status, "stale-baseline" in output, "save it as UTF-8" in output) == (1, True, True)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("[a](x) <!-- linksift-disable-line -->\n[a](x)", [2]),
        ("<!-- linksift-disable-next-line -->\n\nA\n[a](x)\n\n[a](x)", [6]),
        ("<!-- linksift-disable-next-line -->\n- [a](x)\n- [a](x)\n# [a](x)", [4]),
        ("- a\n  <!-- linksift-disable-next-line -->\n- [a](x)\n- [a](x)", [4]),
        ("<!-- markdown-link-check-disable -->\n\n[a](x)\n\n<!-- markdown-link-check-enable -->\n\n[a](x)", [7]),
        ("<!-- markdown-link-check-disable-next-line -->\n[a](x)", []),
        ("[a](x) <!-- markdown-link-check-disable-line -->", []),
    ],
)
def test_what_a_comment_covers(tree, text, lines):
    tree({"a.md": text})
    assert [each.location.line for each in check(".")] == lines


@pytest.mark.parametrize(
    ("text", "is_unused"),
    [
        ("<!-- linksift-disable-next-line -->\n[a](a.md)", True),
        ("<!-- linksift-disable missing-anchor -->\n<https://a.org>", True),
        ("<!-- linksift-disable-next-line -->\n<https://a.org>", False),
        ("<!-- linksift-disable orphan -->", False),
        ("<!-- markdown-link-check-disable -->", False),
    ],
)
def test_a_comment_that_silences_nothing_is_a_warning_unless_another_run_needs_it(tree, text, is_unused):
    tree({"a.md": text})
    assert [each.rule for each in check(".")] == ["unused-suppression"] * is_unused


def test_sarif_is_as_github_reads_it(tree, monkeypatch, capsys):
    monkeypatch.setattr(findings, "_MAX_RESULTS", 1)
    tree({"a.md": "<!-- linksift-disable-line -->", "b.md": "# B\n[a](#{0})\n\n[a][{]"})
    main(["check", "-f", "sarif", "--no-cache"])
    (run,) = json.loads(capsys.readouterr().out)["runs"]
    (result,) = run["results"]
    assert (result["level"], "{{" in result["message"]["text"]) == ("error", True)
    assert result["partialFingerprints"]["primaryLocationLineHash"].endswith(":1")
    assert "were cut" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
