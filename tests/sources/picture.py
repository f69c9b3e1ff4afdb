"""Takes the manual's picture of the report: `PYTHONPATH=tests python tests/sources/picture.py`."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from browser import chromium
from builders import FIXTURES, ROOT, scanned_pdf

INVOICE = """<p>Your invoice is overdue. Pay at <a href="https://pay.example.net/7731">https://bank.example</a> today,
or see <a href="file://203.0.113.7/share/invoice.lnk">the attached copy</a>."""

with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    drive = Path(scratch, "drive")
    drive.mkdir()
    for extension in ("docx", "pdf", "xlsx", "pptx", "eml"):
        shutil.copy(FIXTURES / f"links.{extension}", drive / f"survey.{extension}")
    (drive / "invoice.html").write_text(INVOICE)
    (drive / "minutes-1998.pdf").write_bytes(scanned_pdf(37))
    subprocess.run(["linksift", "drive/", "-o", "report.html"], cwd=scratch, check=True)
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    page.goto(Path(scratch, "report.html").as_uri())
    page.click(".opener")
    page.screenshot(path=ROOT / "docs/report.png")
