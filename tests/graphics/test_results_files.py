"""The client's results as the files that `showctl report --results` writes."""

import os
import subprocess
import sys
import zipfile

import pytest
from openpyxl import load_workbook
from PIL import Image, PngImagePlugin
from PySide6.QtPdf import QPdfDocument

from graphics.render.results.job import write_results
from showctl.errors import Unusable
from tests.log.report.support import log_of
from tests.support import Game, write_show

NAMES = ["=1+1", "<b>Zoë</b>", "Mallory", "Oldname"]


@pytest.fixture
def log(tmp_path):
    notes = PngImagePlugin.PngInfo()
    # A file is also looked for by its hash in the folders nearby, which other tests have made.
    notes.add_text("Title", f"Oldname, {tmp_path}")
    Image.new("RGB", (80, 40), "teal").save(tmp_path / "logo.png", pnginfo=notes)
    show = write_show(tmp_path, title="=Quiz", players=NAMES, logo="logo.png", branding={"currency": '"{amount}" pts'})
    script = "until pick; pick A1; arm; buzz 2; right; next; remove-player Mallory; rename Oldname Dee; end-game"
    return log_of(Game(show).play(script), tmp_path)


def test_the_command_writes_a_pdf_with_no_display_and_a_page_for_each_certificate(log, qapp):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    out = log.with_name("results.pdf")
    subprocess.run([sys.executable, "-m", "showctl", "report", log, "-o", out, "--results"], env=bare, check=True)
    pdf = QPdfDocument()
    pdf.load(str(out))
    pages = [pdf.getAllText(number).text() for number in range(pdf.pageCount())]
    pdf.close()
    assert "The story of the scores" in pages[0] and not any("Mallory" in page or "Oldname" in page for page in pages)
    for page, name in zip(pages[-3:], ("<b>Zoë</b>", "=1+1", "Dee"), strict=True):
        assert "Certificate" in page and name in page


def test_the_workbook_has_no_formula_and_no_hidden_name(log, qapp):
    out = log.with_name("results.xlsx")
    assert write_results(log, [out]) == []
    book = load_workbook(out)
    cells = [cell for tab in book for row in tab.iter_rows() for cell in row]
    assert {"=1+1", "=Quiz", 1200} <= {cell.value for cell in cells} and "f" not in {cell.data_type for cell in cells}
    assert len(book["Certificates"].row_breaks.brk) == 3
    with zipfile.ZipFile(out) as parts:
        assert "xl/media/image1.png" in parts.namelist()
        assert not [name for name in parts.namelist() for word in (b"Mallory", b"Oldname") if word in parts.read(name)]


def test_a_missing_logo_is_named_and_the_log_is_never_the_target(log, qapp):
    log.with_name("logo.png").unlink()
    assert write_results(log, [log.with_name("results.html")]) == [
        "logo.png is left out, because it cannot be found or read."
    ]
    log.with_name("link.pdf").hardlink_to(log)
    with pytest.raises(Unusable, match="is the log itself"):
        write_results(log, [log.with_name("link.pdf")])
