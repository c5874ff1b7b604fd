"""All that the renderer may use to write the client's results. It is apart from `offline`, being slow to import."""

from showctl.content.media.show_files import find_files
from showctl.log.report.for_client.model import (
    Brand,
    Certificate,
    ClientResults,
    GameSummary,
    HardQuestion,
    Person,
    Picture,
    PictureReaders,
    Row,
)
from showctl.log.report.for_client.page import as_page
from showctl.log.report.for_client.plot import Plot, plot_of
from showctl.log.report.for_client.summary import client_results
from showctl.log.report.for_client.workbook import as_workbook
from showctl.log.report.writing import READING_SHARE, read_for_report, save_reports

__all__ = [  # noqa: RUF022 (grouped by subject)
    # What they say
    "Brand", "Certificate", "ClientResults", "GameSummary", "HardQuestion", "Person", "Picture", "Plot", "Row",
    "PictureReaders", "client_results", "plot_of",
    # Reading and writing
    "READING_SHARE", "as_page", "as_workbook", "find_files", "read_for_report", "save_reports",
]  # fmt: skip
