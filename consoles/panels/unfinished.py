"""A form that the game overtook, kept in sight until it is finished or discarded."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame

from consoles import style
from consoles.layouts import column, row, wrapping
from consoles.shell.buttons import Button
from consoles.shell.form import Form
from consoles.shell.form_draft import FormDraft


class UnfinishedForm(QFrame):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self._operator = form, form.operator
        self._draft: FormDraft | None = None
        self.setObjectName("unfinished")
        self.setStyleSheet(f"#unfinished {{ background: {style.CAUTION}; border-radius: 8px; }}")
        self.title, self.reason = wrapping(size=16, weight=600), wrapping(size=14)
        self._discard, self._resume = (Button(form.operator, text, height=30) for text in ("Discard", "Continue"))
        self._resume.look = "primary"
        self._discard.clicked.connect(self._forget)
        self._resume.clicked.connect(self._continue)
        self.setLayout(column(self.title, self.reason, row(self._discard, self._resume), gap=4, margin=8))
        self.hide()
        form.overtaken.connect(self._keep)
        form.opened.connect(self._refresh)
        form.operator.viewed.connect(self._refresh)

    def _keep(self, draft: FormDraft) -> None:
        if draft.begun and draft.action.group in ("more", "setup"):
            self._draft = draft
            self._refresh()

    def _forget(self) -> None:
        if self._draft:
            self._form.discard(self._draft)
        self._draft = None
        self.hide()

    def _continue(self) -> None:
        if self._draft:
            self._form.take_up(self._draft, replace(self._draft.request, suggestion=None))

    def _refresh(self) -> None:
        if self._form.draft is self._draft:
            self._draft = None
        if draft := self._draft:
            why_not = self._form.why_not(draft)
            self.title.setText(f"Not done yet: {draft.title}")
            self.reason.setText(why_not or "You can finish it now.")
            self._resume.setEnabled(not why_not and self._operator.source.live)
        self.setVisible(self._draft is not None and self._form.draft is None)
