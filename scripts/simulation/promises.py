"""The promises about the log: nothing answered is lost or applied twice, and a replay equals the live show."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.rows import command_ids
from showctl.protocol.messages import Reply
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer
from simulation.history import BrokenPromise, History, Moment, name_of
from simulation.laptop import Laptop
from simulation.luck import Luck

MOVES_ON = {"next", "pick", "arm", "pass", "undo", "redo", "end-round", "answer", "peek", "copy", "save", "walk"}
HOUSEKEEPING = {
    *("hold", "resume", "slide", "media", "message", "lock", "unlock", "fire", "buzz"),
    *("approve", "take-over", "keep-game"),
}
"""They change no score and no answer, so a takeover may drop them unasked. A `buzz` that wins is a step."""
CROSSING_SECONDS = 5.0


class Answered(NamedTuple):
    words: tuple[str, ...]
    token: str
    reply: Reply

    def __str__(self) -> str:
        return f"'{' '.join(self.words)}' ({self.reply})"


class Choice(NamedTuple):
    told: list[Moment]
    """Those that fit what the person was told of the game that they dropped."""
    at: float

    def covers(self, lost: Moment) -> bool:
        """A game that is on air goes on while the question is on its way, and while the answer is."""
        is_recent = abs(lost.at - self.at) < CROSSING_SECONDS
        return any(lost in told.lineage() or (is_recent and told in lost.lineage()) for told in self.told)


class Promises:
    def __init__(self, history: History, laptops: Sequence[Laptop], luck: Luck) -> None:
        self._history, self._laptops, self._luck = history, laptops, luck
        self._answered: list[Answered] = []
        self._choices: list[Choice] = []

    def note_reply(self, answered: Answered) -> None:
        """What a reply says of the disks must be true when it is read."""
        if answered.words[0] == "keep-game":
            # A controller that is off air answers it without a record.
            return
        self._answered.append(answered)
        reply, counts = answered.reply, self._luck.counts
        if reply.refusal:
            counts["refusals"] += 1
            return
        counts["replies confirmed" if reply.confirmed else "replies not confirmed"] += 1
        counts["replies not durable"] += not reply.durable
        copies = sum(reply.id in laptop.disk.ids for laptop in self._laptops)
        if copies < max(reply.durable, reply.confirmed):
            raise BrokenPromise(f"{answered} was lost from the start: no disk has it")

    def note_choice(self, question: str) -> None:
        """Somebody has kept one game of two, having been asked this. The game that it says it drops is looked up."""
        now, cost = self._laptops[0].host.timeline.now, question.partition("drops")[2]
        told = [moment for moment in self._history if _is_described(moment, cost)]
        if not told:
            raise BrokenPromise(f"a choice did not say what would be lost: {question}")
        self._choices.append(Choice(told, now))
        self._luck.counts["choices between two games"] += 1

    def check_end(self, records: Sequence[Record]) -> None:
        """`records` are the log of the controller that ended up on air."""
        applied = Counter(command_id for record in records for command_id in record.ids)
        if max(applied.values(), default=0) > 1:
            raise BrokenPromise(f"applied twice: {applied.most_common(1)}")
        given = (each for each in self._answered if each.reply.id in applied and each.token)
        lineage = list(self._history.of(records[-1]).lineage())
        meanings = Counter((each.token, each.words) for each in given if each.words[0] in MOVES_ON)
        if max(meanings.values(), default=0) > 1:
            raise BrokenPromise(f"applied twice, for two operators: {meanings.most_common(1)}")
        moments = {command_id: moment for moment in self._history for command_id in moment.record.ids}
        abandoned = {each.record.epoch for each in self._history} - {each.record.epoch for each in lineage}
        for answered in self._answered:
            reply = answered.reply
            # What a takeover refused does count if a person then chooses the game that has it, or takes over with it.
            if (
                reply.refusal
                and reply.id in applied
                and not any(moments[reply.id].at < each.at for each in self._choices)
                and not any(moments[reply.id].record.epoch < each for each in abandoned)
            ):
                raise BrokenPromise(f"{answered} was refused, and yet applied")
            if not reply.refusal and (reply.durable or reply.confirmed) and reply.id not in applied:
                self._check_loss(answered, moments[reply.id], lineage)

    def _check_loss(self, answered: Answered, moment: Moment, lineage: list[Moment]) -> None:
        """Only a person who was shown the game that had a command may drop it, and a log must still have it."""
        if answered.words[0] in HOUSEKEEPING and not moment.record.step:
            is_excused = lineage[0].record.epoch > moment.record.epoch or bool(self._choices)
        else:
            is_excused = any(choice.covers(moment) for choice in self._choices)
        if not is_excused:
            raise BrokenPromise(f"{answered} was lost, and nobody chose that: {moment}")
        if answered.reply.id not in self._ids_set_aside:
            raise BrokenPromise(f"{answered} was dropped, and is in no log that was set aside")
        self._luck.counts["commands set aside, as a person chose"] += 1

    @cached_property
    def _ids_set_aside(self) -> set[str]:
        ids: set[str] = set()
        for laptop in self._laptops:
            for path in set(laptop.host.folder.rglob("*.showlog")) - {laptop.disk.log}:
                with suppress(Unusable):
                    ids.update(each for row in LogReader(path).rows() for each in command_ids(row))
        return ids


def check_told(published: Moment, laptop: Laptop) -> None:
    """Nobody hears of a record that is not on the disk, unless the disk or the process has stalled."""
    disk, process = laptop.disk, laptop.process
    if name_of(published.record) in disk.records or disk.has_had_trouble(1) or disk.is_only_in_memory:
        return
    if not (process and process.freezes and process.timeline.now - process.freezes[-1][1] < 1):
        raise BrokenPromise(f"{published} was told before it was committed")


def _is_described(moment: Moment, text: str) -> bool:
    """By its last step and its highest score."""
    show = moment.show
    game, step = show.real_play.game, show.steps.record.step[:40] if show.steps else ""
    return step in text and game.money(max(game.scores.values(), default=0)) in text


def check_replay(live: Show, replayed: Show) -> None:
    viewers = PRODUCER, AUDIENCE, Viewer("player", 1)
    if live.play != replayed.play or any(Views(live).view(each) != Views(replayed).view(each) for each in viewers):
        raise BrokenPromise(f"the replay differs from the live show at record {live.seq}")
