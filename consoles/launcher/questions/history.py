"""What undo and redo can go to, for one game's questions."""

from dataclasses import dataclass, field, replace

from msgspec import structs

from showctl.offline import Document, Rules, Spot

MAX_UNDO_STEPS = 500


@dataclass(frozen=True)
class Version:
    rules: Rules
    document: Document
    spot: Spot | None = None
    """Where the change that ended it was made."""
    needs_layout: bool = False
    """Its rules have other boards or lists than its document was made for."""

    def laid_out(self) -> "Version":
        if not self.needs_layout:
            return self
        document = self.rules.laid_out(list(self.document.rows()), self.document.other_columns)
        return Version(self.rules, document, self.spot if self.spot and document.has(self.spot) else None)


@dataclass
class History:
    undo: list[Version] = field(default_factory=list)
    redo: list[Version] = field(default_factory=list)

    def add(self, before: Version) -> None:
        self.undo, self.redo = [*self.undo[-MAX_UNDO_STEPS:], before], []

    def follow_rules(self, old: Rules, new: Rules) -> None:
        """Puts a change of rules that was made elsewhere into every version, so that undo never takes it back."""
        changes, is_reshaped = new.changes_from(old), new.outline != old.outline

        def under_new_rules(version: Version) -> Version:
            # The options that shape the boards depend on each other, so old and new ones cannot be mixed.
            if is_reshaped:
                return replace(version, rules=new, needs_layout=True)
            options = version.rules.plan.options | changes
            return replace(version, rules=Rules(structs.replace(new.plan, options=options)))

        if new.plan.format != old.plan.format:
            self.undo, self.redo = [], []
        else:
            self.undo, self.redo = list(map(under_new_rules, self.undo)), list(map(under_new_rules, self.redo))


@dataclass(frozen=True)
class ClosedGame:
    """A game's questions as they were when their page was left."""

    history: History
    version: Version
    data: bytes | None
    """What the sheet held."""
