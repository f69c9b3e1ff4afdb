"""Builds the wheel, installs it without extras in a fresh environment, and runs each job outside the checkout.

The tests cannot notice a file that the wheel lacks, or a library that only an extra brings.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLD, NEW = "staging.example.com", "docs.example.org"


def install(folder: Path) -> Path:
    """Gives the path of the command."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    venv.create(folder / "environment", symlinks=os.name != "nt")
    (wheel,) = folder.glob("*.whl")
    subprocess.run([*pip, "--python", folder / "environment", "install", "--no-compile", wheel], check=True)
    return folder / "environment" / ("Scripts" if os.name == "nt" else "bin") / "linksift"


def try_jobs(command: Path, folder: Path) -> None:
    shutil.copytree(ROOT / "examples", folder)
    (folder / "drive").mkdir()
    names = [Path(shutil.copy(file, folder / "drive")).name for file in ROOT.glob("fixtures/links.*")]
    variables = os.environ | {"PYTHONPATH": "", "PYTHONUTF8": "1", "XDG_CACHE_HOME": str(folder / "cache")}

    def linksift(words: str, status: int = 0) -> tuple[str, str]:
        arguments = [command, *words.split()]
        done = subprocess.run(arguments, cwd=folder, env=variables, capture_output=True, encoding="utf-8", timeout=120)
        print(f"$ linksift {words}\n{done.stdout}{done.stderr}")
        assert done.returncode == status, f"the status is {done.returncode}"
        return done.stdout, done.stderr

    out, _ = linksift("article.html --base-url https://example.com/news/ --select article --strip-tracking")
    assert out.split() == ["https://example.com/tides/2027", "https://example.org/survey.pdf"]

    out, _ = linksift("check site", status=1)
    assert [line.split(": ")[1] for line in out.splitlines()] == ["missing-file", "missing-anchor"]

    linksift("drive -o report.html")
    report = (folder / "report.html").read_text("utf-8")
    assert [text for text in [*names, OLD, "<style", "<script"] if text not in report] == []

    out, _ = linksift(f"drive --allow-domain {OLD} --locations")
    assert [name for name in names if name not in out] == []

    files = "drive/links.docx drive/links.xlsx drive/links.md drive/links.pdf"
    linksift(f"replace {files} --from {OLD} --to {NEW} --write", status=1)  # the PDF's printed text is left
    out, _ = linksift(f"{files} --allow-domain {NEW} --locations")
    assert [line.split()[-1] for line in out.splitlines()] == [f"https://{NEW}/draft"] * 4

    out, err = linksift("drive --ocr", status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert "needs the extra `ocr`" in err


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_jobs(install(Path(scratch)), Path(scratch, "work"))
