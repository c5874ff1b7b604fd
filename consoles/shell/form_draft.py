"""What has been entered in the form for one action."""

from dataclasses import dataclass, field

from msgspec import structs

from consoles.shell.operator import Request
from consoles.shell.options import Option
from showctl.protocol.actions import Action, Choice, Input


@dataclass
class FormDraft:
    request: Request
    action: Action
    """As it was offered when the form opened. Its token is the one that is sent, whatever has happened since."""
    subject: tuple[str, ...]
    """The question that was open, and what was asked for."""
    given: list[Option] = field(default_factory=list)
    """The inputs so far."""
    texts: dict[int, str] = field(default_factory=dict)
    """What has been typed for each input, by its position."""

    @property
    def wanted(self) -> Input | None:
        """The present input, or None when only the confirmation is left."""
        position = len(self.given)
        if position >= len(self.action.inputs):
            return None
        wanted = self.action.inputs[position].after(self._chosen(position - 1))
        first, second = self._chosen(position - 2), self._chosen(position - 1)
        if first and first.values and second:
            return structs.replace(wanted, value=first.values[self.action.inputs[position - 1].choices.index(second)])
        return wanted

    def _chosen(self, position: int) -> Choice | None:
        choices = self.action.inputs[position].choices if position >= 0 else ()
        return next((choice for choice in choices if choice.words == self.given[position].words), None)

    def give(self, answer: Option) -> None:
        self.given.append(answer)
        if any(choice.values for choice in self.action.inputs[0].choices):
            # What was typed next was about the choice that this one replaces.
            self.texts.pop(len(self.given), None)

    @property
    def typed(self) -> str | None:
        """None until the present input is touched."""
        return self.texts.get(len(self.given))

    @property
    def last(self) -> bool:
        confirmations = 1 if self.action.tone == "danger" else 0
        return len(self.given) + 1 >= len(self.action.inputs) + confirmations

    @property
    def title(self) -> str:
        return " · ".join([self.action.label, *(each.label for each in self.given if each.label)])

    @property
    def begun(self) -> bool:
        return bool(self.action.words and (self.given or self.typed))

    @property
    def has_own_text(self) -> bool:
        """Whether a name, an answer or a number has been typed, and not just a search of a list."""
        inputs = enumerate(self.action.inputs)
        return any(self.texts.get(position) for position, each in inputs if each.kind in ("text", "number"))

    @property
    def present_value(self) -> str:
        """What the present input starts as. A new name starts as the old one, since most correct a spelling."""
        if self.action.words == ("rename",) and self.given:
            return self.given[0].label
        return self.wanted.value if self.wanted else ""

    @property
    def preview(self) -> str:
        """What the choices so far would do or, at the end of a danger, the question to confirm."""
        if self.wanted is None:
            return self.action.confirm or f"{self.action.label}?"
        if self.wanted.kind == "text" and self.wanted.secret:
            # The field has room for only a few words of a question.
            return self.present_value if self.typed is None else self.typed
        return " ".join(each.detail for each in self.given if each.detail)

    def reopen(self, action: Action) -> None:
        """Takes the action as it is offered now. A choice whose label or preview has changed must be made again."""
        self.action = action
        del self.given[max(0, len(action.inputs) - 1) :]
        for position, (option, wanted) in enumerate(zip(self.given, action.inputs, strict=False)):
            same = [(choice.label, choice.words, choice.detail) for choice in wanted.choices]
            if wanted.kind == "choice" and option.words and (option.label, option.words, option.detail) not in same:
                del self.given[position:]
                self.texts.pop(position, None)
                return
