"""What `check` and `import` print. Users' text is never taken for markup."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from showctl.content.boards import Entry, Section
from showctl.content.checks.check import Report
from showctl.content.importers.importing import Imported
from showctl.content.sheets.reading import Sheet
from showctl.content.wording import counted, listed, quoted
from showctl.engine.order import running_order
from showctl.engine.setup import Problem, ShowPlan
from showctl.engine.slides import item_label

MAX_PROBLEMS_PRINTED = 200
MAX_ENTRIES_PRINTED = 30


def boards(report: Report) -> Iterator[RenderableType]:
    for plan, sections in report.games:
        yield Text(f"{plan.title} ({plan.rules} rules)", "bold underline")
        for section in sections:
            yield _board(section, report.seeded) if section.cells else _list(section)
        if not report.seeded and any(entry.mark for section in sections for entry in section.entries):
            yield Text("Daily Doubles are shown only when the show file sets a `seed`.", "dim")


def _board(section: Section, seeded: bool) -> Table:
    table = Table(title=section.title, title_justify="left", title_style="bold", box=box.SQUARE, show_lines=True)
    table.expand = True
    for category in section.categories.values():
        table.add_column(Text(category), overflow="fold", ratio=1)
    for row in section.rows:
        table.add_row(*(_cell(entry, seeded) if entry else Text("(empty)", "yellow") for entry in row))
    return table


def _cell(entry: Entry, seeded: bool) -> Text:
    certain = seeded or entry.question.daily_double or entry.mark != "Daily Double"
    mark = f"{entry.mark}\n" if entry.mark and certain else ""
    return Text.assemble(
        (f"{entry.label} {entry.stake}\n", "bold"), (mark, "reverse"), _asked(entry), "\n", _said(entry)
    )


def _list(section: Section) -> Table:
    table = Table(title=section.title, title_justify="left", title_style="bold", box=box.SQUARE, show_header=False)
    table.expand = True
    for ratio in (None, 2, 6, 3):
        table.add_column(ratio=ratio, overflow="fold")
    for entry in section.entries[:MAX_ENTRIES_PRINTED]:
        table.add_row(entry.label, Text(entry.question.category or ""), Text(_asked(entry)), _said(entry))
    if len(section.entries) > MAX_ENTRIES_PRINTED:
        table.caption = "and more"
    return table


def _asked(entry: Entry) -> str:
    question = entry.question
    media = [f"[{question.media.kind}]"] if question.media else []
    return "\n".join([*media, question.clue, *(f"- {choice}" for choice in question.choices)])


def _said(entry: Entry) -> Text:
    media = entry.question.answer_media
    return Text(f"[{media.kind}]\n{entry.question.response}" if media else entry.question.response, "green")


def problem_lines(problems: Sequence[Problem]) -> Iterator[Text]:
    """The problems as lines to print, with errors last so that they stay in view."""
    warnings = [problem for problem in problems if problem.level == "warning"]
    errors = [problem for problem in problems if problem.level == "error"]
    for found, style in ((warnings, "yellow"), (errors, "bold red")):
        for problem in found[:MAX_PROBLEMS_PRINTED]:
            yield Text.assemble((f"{problem.level}: ", style), problem.message)
        if len(found) > MAX_PROBLEMS_PRINTED:
            yield Text(f"… and {len(found) - MAX_PROBLEMS_PRINTED:,} more. `showctl check --json` lists them all.")


def running_order_line(plan: ShowPlan) -> str:
    return f"Running order: {', '.join(item_label(plan, item) for item in running_order(plan))}"


def reading_line(sheet: Sheet) -> str:
    categories = len({question.category for question in sheet.questions} - {None})
    within = f" in {counted(categories, 'category', 'categories')}" if categories else ""
    line = f"Read {counted(len(sheet.questions), 'question')}{within} from {sheet.path.name}, {sheet.shape}."
    ignored = [quoted(name.replace("\n", " "), 25) for name in dict.fromkeys(sheet.ignored_columns)]
    return f"{line} Columns not used: {listed(ignored[:12])}." if ignored else line


def verdict(report: Report) -> str:
    errors = len(report.errors)
    if not report.problems:
        return "No problems found."
    return f"{counted(errors, 'error')}, {counted(len(report.problems) - errors, 'warning')}."


def import_lines(result: Imported, target: str) -> Iterator[str]:
    source = result.source
    yield reading_line(source)
    yield (
        f"Wrote {result.written:,} to {target}: {result.playing:,} to play by the {result.rules} rules, and "
        f"{result.written - result.playing:,} kept as spares."
    )
    unchosen = len(source.questions) - result.written
    yield f"Dropped {counted(source.dropped, 'invalid row')}" + (f", and {unchosen:,} not chosen." if unchosen else ".")
    if not unchosen and result.written > 2 * result.playing:
        yield "To choose what is played, narrow it with --show, --category or --seed."
    if result.set_aside:
        yield f"The earlier {target} is now {result.set_aside}."
