"""Asks for an action's inputs, one at a time, beside the game and never in front of it."""

from dataclasses import replace

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtWidgets import QFrame

from consoles import style
from consoles.layouts import column, row, wrapping
from consoles.shell.buttons import MIN_TOUCH_PIXELS, Button
from consoles.shell.fields import Entry, Keypad, OptionList
from consoles.shell.form_draft import FormDraft
from consoles.shell.operator import Operator, Request, identity
from consoles.shell.options import Option, likeliest, narrowed, options_of
from showctl.protocol.actions import Input
from showctl.protocol.commands import MAX_AMOUNT, Refusal, whole_number
from showctl.protocol.messages import Reply
from showctl.protocol.panels import Stage

MAX_ENTRY_CHARACTERS = 500
CHANGED = "The show has moved on since this was opened, so it will be refused."
UNAVAILABLE = "It is not available now."


class Form(QFrame):
    opened = Signal(bool)
    pointed = Signal(str)
    """The code of the marked option, so that the board can show which cell is meant."""
    overtaken = Signal(object)
    """A draft whose form has closed because its action is no longer offered."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.operator = operator
        self.draft: FormDraft | None = None
        self.offered = self._stale = False
        self._sent: dict[tuple[str, ...], FormDraft] = {}
        self._set_aside: dict[tuple[str, ...], FormDraft] = {}
        self._build(operator.touch)
        self.entry.textEdited.connect(self._edited)
        self.options.itemClicked.connect(self._clicked)
        self.options.currentRowChanged.connect(self._marked)
        self.cancel.clicked.connect(self.dismiss)
        self.confirm.clicked.connect(self.advance)
        operator.asked.connect(self._ask)
        operator.viewed.connect(self._follow)
        operator.status_changed.connect(self._follow)
        operator.source.answered.connect(self._answered)
        if operator.cover:
            operator.cover.changed.connect(self._hide_secrets)

    def _build(self, touch: bool) -> None:
        self.setObjectName("form")
        self.setStyleSheet(f"#form {{ background: {style.PANEL}; border: 2px solid {style.SKY}; border-radius: 8px; }}")
        self.title = wrapping(size=20, weight=600)
        self.question, self.remark = (wrapping(kind, 18 if touch else 16) for kind in ("dim", "warning"))
        self.entry, self.options = Entry(), OptionList(touch=touch)
        self.keypad = Keypad(self.operator, self.entry)
        self.cancel, self.confirm = (Button(self.operator, key=key, height=44) for key in ("Esc", "Return"))
        self.cancel.setText("Cancel")
        self.cancel.size_px = self.confirm.size_px = 22 if touch else 16
        self.entry.setFont(style.font(28 if touch else 20))
        self.entry.setMinimumHeight(MIN_TOUCH_PIXELS if touch else 0)
        self.entry.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        parts = (self.title, self.question, self.entry, self.options, self.keypad, self.remark)
        layout = column(*parts, row(self.cancel, self.confirm, grow=self.confirm), grow=self.options, gap=6, margin=10)
        layout.addStretch()
        self.setLayout(layout)
        self.hide()

    def advance(self) -> None:
        draft = self.draft
        if draft is None or not self.confirm.isEnabled():
            return
        try:
            answer = self._answer(draft.wanted)
        except Refusal as refusal:
            self._remark(str(refusal), "error")
            return
        if not draft.last:
            draft.give(answer)
            self._present(draft)
            self.entry.selectAll()
            return
        words = tuple(word for each in (*draft.given, answer) for word in each.words)
        self._sent[(*draft.action.words, *words)] = draft
        self.dismiss()
        draft.request.finish(draft.action, words)

    def go_back(self) -> None:
        if self.draft and self.draft.given:
            label = self.draft.given.pop().label
            self.draft.texts[len(self.draft.given)] = label
            self._present(self.draft)

    def dismiss(self) -> None:
        self.draft = None
        self.window().setFocus()
        self.hide()
        self.pointed.emit("")
        self.opened.emit(False)

    def why_not(self, draft: FormDraft) -> str:
        """Says why a draft cannot be sent now, or gives empty text."""
        view = self.operator.view
        if action := draft.request.find():
            return action.disabled
        corrects = any(choice.slot for wanted in draft.action.inputs for choice in wanted.choices)
        return view.crew.corrections if corrects and view and view.crew else UNAVAILABLE

    def close_overtaken(self) -> None:
        """Closes a form whose action has gone, and says so."""
        if draft := self.draft:
            self._put_aside()
            if draft.begun or draft.action.group in ("more", "setup"):
                self.operator.told.emit(f"Not done: {draft.action.label}. {self.why_not(draft)}", False)
            self.overtaken.emit(draft)

    def take_up(self, draft: FormDraft, request: Request) -> None:
        """Opens the form on a draft, with its action as that is offered now."""
        if action := request.find():
            self.discard(draft)
            draft.request = request
            draft.reopen(action)
            if (choice := request.suggestion) and len(action.inputs) > 1:
                if [each.words for each in draft.given[:1]] != [choice.words]:
                    draft.texts.clear()
                draft.given = [Option("", choice.label, choice.words, choice.detail)]
            self._present(draft)

    def discard(self, draft: FormDraft) -> None:
        self._set_aside.pop(draft.subject, None)

    def _put_aside(self) -> None:
        """Closes the form. What was typed comes back if the same thing is asked for during the same question."""
        if self.draft and self.draft.begun:
            self._set_aside[self.draft.subject] = self.draft
        self.dismiss()

    def _hide_secrets(self) -> None:
        if self.operator.covered and self.draft and any(each.secret for each in self.draft.action.inputs):
            self._put_aside()

    def _ask(self, request: Request) -> None:
        if action := request.find():
            self._put_aside()
            view = self.operator.view
            subject = (f"{view.game} {view.stage.card and view.stage.card.id}" if view else "", *identity(action))
            self.take_up(self._set_aside.get(subject) or FormDraft(request, action, subject), request)

    def _answered(self, words: tuple[str, ...], reply: Reply) -> None:
        """Gives back what was typed for a command that has been refused."""
        draft = self._sent.pop(tuple(words), None)
        if not (draft and reply.refusal and draft.has_own_text):
            return
        if self.draft or self.why_not(draft):
            self._set_aside[draft.subject] = draft
            self.overtaken.emit(draft)
        else:
            self.take_up(draft, replace(draft.request, suggestion=None))
            self._remark(reply.refusal, "error")

    def _present(self, draft: FormDraft) -> None:
        self.draft = None
        self.options.offer([], None)
        self.draft, wanted = draft, draft.wanted
        kind = wanted.kind if wanted else ""
        listed, touch = kind in ("choice", "cell"), self.operator.touch
        self.entry.setMaxLength(wanted.high if wanted and kind == "text" and wanted.high else MAX_ENTRY_CHARACTERS)
        self.entry.setEchoMode(Entry.EchoMode.Password if wanted and wanted.masked else Entry.EchoMode.Normal)
        self.entry.setText(draft.present_value if not listed and draft.typed is None else draft.typed or "")
        if draft.typed is None:
            self.entry.selectAll()
        self.entry.setPlaceholderText("Type to find" if listed else "Optional" if wanted and wanted.optional else "")
        self.entry.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, kind == "text" or not touch)
        self.entry.setVisible(bool(kind) and not (touch and listed))
        self.options.setVisible(listed)
        self.keypad.setVisible(touch and kind == "number")
        self.keypad.maximum = wanted.high if wanted else 0
        self._stale = False
        self._remark()
        self._follow()
        self._mark_likeliest(draft)
        self.confirm.delay_taps()
        self.show()
        self.opened.emit(True)
        (self.window() if self.entry.isHidden() else self.entry).setFocus()

    def _follow(self) -> None:
        """Updates the limits and options, for as long as the action means what it did. What has been typed stays."""
        if (draft := self.draft) is None:
            return
        latest, before = draft.request.find(), (self.offered, self._stale)
        self.offered = latest is not None and not latest.disabled
        self._stale = latest is not None and latest.token != draft.action.token
        if latest and not self._stale:
            draft.action = latest
        self.title.setText(draft.title)
        self.question.setText(_question(draft.wanted))
        self.question.setVisible(bool(self.question.text()))
        chosen = self.options.chosen
        self.options.offer(self._narrowed(draft), chosen.words if chosen else None)
        self.confirm.setText("Next" if not draft.last else "OK" if draft.wanted else "Yes")
        self.confirm.look = "wrong" if draft.wanted is None else "primary"
        self.confirm.setEnabled(self.offered and self.operator.source.live)
        if not self.offered:
            self._remark(self.why_not(draft))
        elif before != (self.offered, self._stale) or (draft.wanted is None and not self._stale):
            self._remark()

    def _narrowed(self, draft: FormDraft) -> list[Option]:
        stage = self.operator.view.stage if self.operator.view else Stage()
        if draft.wanted is None or draft.wanted.kind not in ("choice", "cell"):
            return []
        return narrowed(options_of(draft.wanted, stage), draft.typed or "")

    def _mark_likeliest(self, draft: FormDraft) -> None:
        options, suggestion = self._narrowed(draft), draft.request.suggestion
        if suggestion and draft.typed is None:
            self.options.offer(options, suggestion.words)
        elif draft.wanted:
            self.options.offer(
                options, likeliest(options, draft.wanted, draft.typed or "", guess=not self.operator.touch)
            )

    def _edited(self, text: str) -> None:
        if (draft := self.draft) is None:
            return
        draft.texts[len(draft.given)] = text
        if self.offered:
            self._remark()
        self._mark_likeliest(draft)
        # A seat's number is the whole answer, unless a longer one begins with it.
        if draft.wanted and draft.wanted.kind == "choice" and [each.code for each in self.options.options] == [text]:
            self.advance()

    def _marked(self) -> None:
        chosen = self.options.chosen
        self.pointed.emit(chosen.code if chosen else "")
        if chosen and self.offered:
            self._remark(chosen.detail)

    def _clicked(self) -> None:
        if (chosen := self.options.chosen) and not chosen.detail:
            item = self.options.visualItemRect(self.options.currentItem())
            area = QRect(self.options.viewport().mapToGlobal(item.topLeft()), item.size())
            if self.confirm.accepts_tap_in(area):
                self.operator.note_tap(area.center())
                self.advance()

    def _answer(self, wanted: Input | None) -> Option:
        text = self.entry.text().strip()
        if wanted is None or (wanted.optional and wanted.kind in ("number", "text") and not text):
            return Option("", "", ())
        if wanted.kind == "number":
            text = str(whole_number(text, wanted.label, wanted.low, wanted.high))
        elif wanted.kind != "text":
            if chosen := self.options.chosen:
                return chosen
            raise Refusal(
                "Choose one from the list." if self.options.options else f"Nothing in the list matches “{text}”."
            )
        elif not (text or wanted.value):
            raise Refusal("This cannot be left empty.")
        return Option("", text, (text,))

    def _remark(self, text: str = "", kind: str = "warning") -> None:
        """Shows a remark under the form or, with none, the preview of what has been chosen."""
        if (draft := self.draft) and not text:
            text = draft.preview
        if self._stale and kind == "warning":
            text = f"{text}\n{CHANGED}".strip()
        self.remark.setText(text)
        self.remark.setVisible(bool(text))
        style.restyle(self.remark, "kind", kind)


def _question(wanted: Input | None) -> str:
    if wanted and wanted.kind == "number" and wanted.high < MAX_AMOUNT:
        return f"{wanted.label}: {wanted.low:,} to {wanted.high:,}"
    if wanted and wanted.kind == "number" and wanted.low < 0:
        return f"{wanted.label}: with a minus sign to take away"
    return wanted.label if wanted else ""
