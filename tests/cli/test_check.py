import errno
import json
import os
import sys
from pathlib import Path

import pytest
import yaml
from builders import ROOT

from linksift._cli import main

STORED = (Path(__file__).parent / "stored/format-1.toml").read_text()


def test_findings_one_summary_line_and_the_exit_status(command, tree):
    tree({"docs/a.md": "# Install\n\nSee [a](#instal) and [b](/b).", "ok.md": "https://example.com/?gclid=1"})
    assert command("check", "docs") == (
        1,
        f"docs{os.sep}a.md:3:9: missing-anchor: `#instal` is no heading or id in this page; did you mean `#install`?\n",
        "linksift: 1 of 2 internal links not checked (a leading / and no known generator: 1); "
        "1 error in 2 links of 1 file; 1 can be fixed with --fix --unsafe-fixes\n",
    )
    assert command("check", "ok.md", "--enable-rule", "tracking-parameter")[0] == 0
    status, output, errors = command("check", "dcos", "docs")
    assert (status, output.count("\n"), errors.splitlines()[0]) == (
        2,
        1,
        f"linksift: dcos: {os.strerror(errno.ENOENT)}",
    )


def test_machine_formats_escape_and_mask(command, tree):
    tree({"a, b.md": "é [a](x%20y.md?token=k7Qw2Zr9)"})
    outputs = {format: command("check", "-f", format)[1] for format in ("text", "json", "github", "sarif")}
    assert not any("k7Qw2Zr9" in output for output in outputs.values())
    assert outputs["github"].startswith("::error file=a%2C b.md,line=1,col=7,title=secret::`x%2520y.md?token=***`")
    (record,) = json.loads(outputs["json"])
    assert (record["source"], record["line"], record["column"], record["rule"]) == ("a, b.md", 1, 7, "secret")
    (run,) = json.loads(outputs["sarif"])["runs"]
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "secret"
    place = {
        "artifactLocation": {"uri": "a%2C%20b.md"},
        "region": {"startLine": 1, "startColumn": 7, "endLine": 1, "endColumn": 30},
    }
    assert result["locations"] == [{"physicalLocation": place}]


@pytest.mark.parametrize(
    ("is_terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_only_on_a_terminal(tree, monkeypatch, capsys, is_terminal, no_color, coloured):
    tree({"a.md": "[a](x)"})
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    main(["check"])
    assert ("\x1b[" in capsys.readouterr().out) == coloured


@pytest.mark.parametrize("name", ["pyproject.toml", "linksift.toml"])
def test_the_first_stored_format_is_read_whole(command, tree, monkeypatch, name):
    lines = {
        "[a](/absent.md)": "missing-file",
        "[a](b)": "missing-file",
        "http://example.com/ok": "insecure-scheme",
        "https://example.com/ok?gclid=1": "tracking-parameter",
        "[a](generated/x.md) [a][b] https://example.com/ok": None,
    }
    forbidden = "example.org/ok staging.example.com/ok example.com/no example.com/ok/old example.com:81/ok localhost/ok"
    lines |= {f"https://{rest}": "policy" for rest in forbidden.split()}
    files = {
        name: STORED,
        "mkdocs.yml": "",
        "docs/index.md": "\n".join(lines),
        "docs/b.md": "",
        "docs/drafts/a.md": "[a](x)",
    }
    monkeypatch.chdir(tree(files) / "docs")
    assert [row["rule"] for row in json.loads(command("check", "-f", "json")[1])] == list(filter(None, lines.values()))
    assert command("check", "drafts/a.md")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_override_stored_settings(command, tree, encoding):
    tree({"linksift.toml": "require_https = true\r\n".encode(encoding), "a.md": "http://example.com"})
    assert (command("check")[0], command("check", "--no-require-https")[0]) == (1, 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("require-http = true", "unknown key 'require-http'; did you mean `require-https`?"),
        ('exclude = "x"', "exclude takes a collection"),
        ("site = ", "line 2"),
    ],
)
def test_a_fault_in_the_settings_is_named(command, tree, line, message):
    tree({"pyproject.toml": f"[tool.linksift]\n{line}\n", "a.md": ""})
    status, _, errors = command("check")
    assert status == 2
    assert "pyproject.toml: " in errors
    assert message in errors


def test_stored_domains_can_be_parted_by_commas(command, tree):
    tree({"linksift.toml": 'deny-domains = ["a.example,b.example"]', "a.md": "https://b.example/"})
    assert ": policy: " in command("check")[1]


def test_findings_are_never_written_over_a_page(command, tree):
    folder = tree({"a.md": "[a](x)"})
    assert (command("check", ".", "-o", "a.md")[0], (folder / "a.md").read_text()) == (2, "[a](x)")


def test_a_misspelled_comment_is_a_warning(command, tree):
    tree({"a.md": "<!-- linksift-disable missing-fiel -->"})
    assert "a.md:1:1: bad-comment: unknown rule 'missing-fiel'" in command("check")[2]


def test_only_the_second_pre_commit_hook_sees_a_renamed_heading(command, tree):
    tree({"a.md": "[b](b.md#old)", "b.md": "# New"})
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    calls = (hook["entry"].split()[1:] + ["b.md"] * hook.get("pass_filenames", True) for hook in hooks)
    assert [command(*words)[0] for words in calls] == [0, 1]


def test_the_summary_owns_up_and_strict_fails_on_warnings(command, tree):
    tree({"a.md": "[a](/pricing) <https://example.com/> [b](api/x.md)", "b.org": "", "c.adoc": ""})
    summary = (
        "linksift: 1 of 1 internal link not checked (a leading / and no known generator: 1); "
        "no errors in 3 links of 1 file; 1 external, not fetched; 1 ignored; "
        "2 documents not read (Org: 1, AsciiDoc: 1)\n"
    )
    assert command("check", "--ignore-url", "^api/", "--strict") == (0, "", summary)
    status, listed, _ = command("check", "a.md", "b.org", "--ignore-url", "^api/", "--enable-rule", "not-judged")
    assert status == 0
    assert listed.splitlines() == [
        "b.org: not-judged: is not read (Org)",
        "a.md:1:5: not-judged: `/pricing` is not checked: a leading / and no known generator",
    ]
    tree({"linksift.toml": 'strict = true\nenable-rules = ["not-judged"]'})
    assert command("check", "b.org")[0] == 1


def test_ci_output_names_files_from_the_top_and_fingerprints_outlast_edits(command, tree, monkeypatch):
    folder = tree({".git/HEAD": "", "docs/a.md": "[a](x) [b](x) [c][long\nlabel]"})

    def results():
        return json.loads(command("check", "-f", "sarif")[1])["runs"][0]["results"]

    before = results()
    tree({"docs/a.md": "# New\n\n" + (folder / "docs/a.md").read_text()})
    monkeypatch.chdir("docs")
    prints = [each["partialFingerprints"]["linksift/v1"] for each in results()]
    assert prints == [each["partialFingerprints"]["linksift/v1"] for each in before]
    assert len(set(prints)) == 3
    assert before[2]["locations"][0]["physicalLocation"]["region"]["endLine"] == 2
    assert command("check", "-f", "github")[1].startswith("::error file=docs/a.md,line=3,")
