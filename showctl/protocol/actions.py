"""Controls as data: a console draws these, and knows no game."""

from typing import Literal

from msgspec import Struct, structs


class Choice(Struct, frozen=True):
    words: tuple[str, ...]
    label: str
    detail: str = ""
    """Shown before the choice is confirmed, such as what it would do to the scores."""
    slot: str = ""
    """The question that it concerns."""
    leads_to: tuple[int, ...] | None = None
    """The positions of the next input's choices that go with this one, best first. With None, all do."""
    values: tuple[str, ...] = ()
    """For each of the next input's choices, what the text that follows it starts as."""


class Input(Struct, frozen=True):
    """A number or a text adds one word to the command, a cell its name's words, a choice its own words."""

    kind: Literal["number", "text", "choice", "cell"]
    label: str
    low: int = 0
    high: int = 0
    """The legal range of a number, or the most characters of a text."""
    choices: tuple[Choice, ...] = ()
    optional: bool = False
    value: str = ""
    """What stands now, such as a wager that may be changed."""
    secret: bool = False
    """It shows questions that have not been asked, so it is not for a screen that the audience may see."""
    masked: bool = False
    """It is a key, so a console shows dots in place of what is typed."""

    def after(self, choice: Choice | None) -> "Input":
        """With only the choices that go with the one that was made for the input before."""
        if choice is None or choice.leads_to is None:
            return self
        return structs.replace(self, choices=tuple(self.choices[position] for position in choice.leads_to))


class Action(Struct, frozen=True):
    words: tuple[str, ...]
    """The command, to which the inputs are added in order."""
    label: str
    inputs: tuple[Input, ...] = ()
    key: str = ""
    """In Qt's spelling. Actions that differ only in their player share a key."""
    group: Literal["main", "player", "history", "more", "setup"] = "main"
    """`main` moves the game on, `player` belongs beside that player, `history` is undo and hold,
    `more` is seldom needed, and `setup` is not part of the game."""
    primary: bool = False
    tone: Literal["", "right", "wrong", "danger"] = ""
    """A console asks twice before a `danger`."""
    player: int | None = None
    disabled: str = ""
    """Why it cannot be used now."""
    token: str = ""
    """Sent back with the command, which is refused if the action's meaning has changed since."""
    confirm: str = ""
    """What a console asks before a `danger`, such as `End Ana’s turn and pay $2,000?`."""
