"""All that the launcher and the renderer may use of a show's files and logs. Other windows need a running show."""

from showctl.content.cards import write_cards
from showctl.content.checks.check import Report, check_sheet, check_show
from showctl.content.checks.crowd import mark_of, typing_trouble
from showctl.content.editing import importing, moves, pasting, shaping
from showctl.content.editing.document import HEAD, PILES, Document, Entry, Spot
from showctl.content.editing.game_sheet import ChangedOutside, GameSheet, Reading, game_with_unsaved_edits
from showctl.content.editing.order import changes as order_changes
from showctl.content.editing.order.keys import OrderKeys
from showctl.content.editing.order.listing import Line, Listing, Position
from showctl.content.editing.order.previewing import OrderPreview
from showctl.content.editing.order.saving import with_comments_kept, write_change, write_places
from showctl.content.editing.problems import problems_of
from showctl.content.editing.row_names import row_names
from showctl.content.editing.rules import Rules
from showctl.content.files import read_text, write_bytes
from showctl.content.importers.trying import SEVERAL_COLUMNS, Tried, try_file
from showctl.content.media.adding import add_font, add_media, with_own_media
from showctl.content.media.files import MEDIA_KINDS
from showctl.content.media.show_files import find_files
from showctl.content.packs.copying import UNTITLED, duplicate_show, free_folder, rename_folder
from showctl.content.packs.packing import Packed, write_pack
from showctl.content.packs.unpacking import Unpacked, open_pack
from showctl.content.portable_names import portable_name
from showctl.content.sheets.cells import read_seconds
from showctl.content.sheets.read_as import ReadAs
from showctl.content.shows.catalogue import CueInfo, cues, desk_presets, formats, max_rounds, phrases, with_rounds
from showctl.content.shows.previewing import GamePreview
from showctl.content.shows.rig import Rig, load_rig, name_relay, rewrite_rig
from showctl.content.shows.sheet_keys import named_sheets
from showctl.content.shows.show import SHOW_NAME, load_show
from showctl.content.shows.show_file import SHEET_KEYS
from showctl.content.shows.template import (
    PLAYERS,
    SHEET_NAME,
    NewGame,
    prepare_game,
    sample_show,
    sample_titles,
    write_show,
)
from showctl.content.shows.theme import load_theme, theme_names
from showctl.content.shows.toml_file import TomlFile
from showctl.content.shows.unfinished import unfinished_game, unfinished_show
from showctl.content.trial import known_format, known_rules
from showctl.content.wording import counted, listed, quoted
from showctl.controller.crowd.links import planned_link, planned_local_link
from showctl.controller.joining.adapters import find_adapters
from showctl.controller.joining.adapters import named as named_adapter
from showctl.crowd_cards import write_table_cards
from showctl.desk_cues import DeskCues, write_cue_sheet
from showctl.engine.crowd.plan import MAX_ANSWER_CHARACTERS, MAX_GUESTS, MAX_TEAMS, CrowdPlan
from showctl.engine.music import playlists
from showctl.engine.setup import MAX_PLAYERS, Problem, Question
from showctl.engine.slides import INTRODUCTIONS
from showctl.engine.winners import winners_of
from showctl.library.airings import Aired
from showctl.library.index import Hit, Indexed, open_index
from showctl.library.sources import Sources
from showctl.library.updating import Survey, survey
from showctl.library.words import likeness
from showctl.log.reader import LogReader
from showctl.log.report.audit import is_batch
from showctl.log.store import is_running
from showctl.log.summary import scores_of
from showctl.log.timeline import Timeline
from showctl.play_from_here import prepare_rehearsal
from showctl.run_changes import RunChanges, changes_since

__all__ = [  # noqa: RUF022 (grouped by subject)
    # Making and editing a show
    "PLAYERS", "SHEET_NAME", "SHOW_NAME", "TomlFile", "formats", "known_format", "known_rules",
    "read_text", "sample_show", "theme_names", "write_bytes", "write_show",
    "SHEET_KEYS", "NewGame", "max_rounds", "prepare_game", "sample_titles", "with_rounds",
    # Editing its questions
    "HEAD", "PILES", "ChangedOutside", "Document", "Entry", "GameSheet", "Reading", "Rules", "Spot",
    "game_with_unsaved_edits", "moves", "named_sheets", "pasting", "problems_of", "row_names", "shaping",
    # Editing its running order
    "Line", "Listing", "OrderKeys", "OrderPreview", "Position", "order_changes", "with_comments_kept", "write_change",
    "write_places", "INTRODUCTIONS",
    # Importing them
    "SEVERAL_COLUMNS", "Tried", "importing", "try_file", "with_own_media",
    # Copying and packing it
    "UNTITLED", "Packed", "Unpacked", "duplicate_show", "free_folder", "open_pack", "portable_name", "rename_folder",
    "write_pack",
    # Previewing it
    "GamePreview", "Question", "prepare_rehearsal", "unfinished_game", "unfinished_show",
    # The library
    "Aired", "ReadAs", "Hit", "Indexed", "Sources", "Survey", "likeness", "open_index", "survey",
    # Its media
    "MEDIA_KINDS", "add_media", "read_seconds",
    # Its branding
    "add_font", "load_theme", "phrases",
    # Its crowd
    "MAX_ANSWER_CHARACTERS", "MAX_GUESTS", "MAX_PLAYERS", "MAX_TEAMS", "CrowdPlan", "mark_of", "typing_trouble",
    "find_adapters", "name_relay", "named_adapter", "planned_link", "planned_local_link", "write_table_cards",
    # Its rig
    "CueInfo", "DeskCues", "cues", "write_cue_sheet",
    "Rig", "desk_presets", "load_rig", "rewrite_rig",
    # Checking and printing it
    "Problem", "Report", "check_sheet", "check_show", "counted", "listed", "load_show", "quoted", "write_cards",
    # Its logs
    "LogReader", "scores_of", "winners_of", "RunChanges", "Timeline", "changes_since", "find_files", "playlists",
    "is_batch", "is_running",
]  # fmt: skip
