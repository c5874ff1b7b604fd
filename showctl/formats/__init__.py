"""Everything that a format needs. Register one in the `showctl.formats` entry-point group."""

from showctl.engine.commands.arguments import Argument, Competitor, Number, OneOf, Person, Text, player_choice
from showctl.engine.commands.declaration import NOT_HOST, Button, Declaration, InPhase, command
from showctl.engine.common import Adjusted, GameEnded, TieBroken, Transcribed, signed
from showctl.engine.format import Buzzers, Countdown, CrowdOffer, Events, Paper, Pens, Ruling, ScoreLine
from showctl.engine.game import Event, Game
from showctl.engine.outline import BoardShape, Outline, Pile
from showctl.engine.panels import cell_marks, question_card, result_banner, score_rows, written_answer
from showctl.engine.setup import Problem, Question
from showctl.engine.wording import possessive
from showctl.formats.undeclared import Format, Rule
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.commands import (
    MAX_AMOUNT,
    MAX_TEXT_CHARACTERS,
    Command,
    Refusal,
    name_key,
    short_text,
    whole_number,
)
from showctl.protocol.cues import Cue
from showctl.protocol.panels import (
    Answer,
    Banner,
    Board,
    Card,
    Cell,
    Dice,
    Fact,
    Group,
    Helper,
    Roll,
    Rung,
    Score,
    Stage,
    Token,
    Verdict,
)
from showctl.protocol.roles import Viewer

MOST_AMOUNT, MOST_TEXT = MAX_AMOUNT, MAX_TEXT_CHARACTERS

__all__ = [
    "MOST_AMOUNT",
    "MOST_TEXT",
    "NOT_HOST",
    "Action",
    "Adjusted",
    "Answer",
    "Argument",
    "Banner",
    "Board",
    "BoardShape",
    "Button",
    "Buzzers",
    "Card",
    "Cell",
    "Choice",
    "Command",
    "Competitor",
    "Countdown",
    "CrowdOffer",
    "Cue",
    "Declaration",
    "Dice",
    "Event",
    "Events",
    "Fact",
    "Format",
    "Game",
    "GameEnded",
    "Group",
    "Helper",
    "InPhase",
    "Input",
    "Number",
    "OneOf",
    "Outline",
    "Paper",
    "Pens",
    "Person",
    "Pile",
    "Problem",
    "Question",
    "Refusal",
    "Roll",
    "Rule",
    "Ruling",
    "Rung",
    "Score",
    "ScoreLine",
    "Stage",
    "Text",
    "TieBroken",
    "Token",
    "Transcribed",
    "Verdict",
    "Viewer",
    "cell_marks",
    "command",
    "name_key",
    "player_choice",
    "possessive",
    "question_card",
    "result_banner",
    "score_rows",
    "short_text",
    "signed",
    "whole_number",
    "written_answer",
]
