"""Sends each peer its view of the published show."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import msgpack, structs

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow, is_crowd_batch, is_draft
from showctl.controller.media.library import Library
from showctl.controller.peers import Peer, Peers
from showctl.engine.records import Record
from showctl.protocol import codec
from showctl.protocol.messages import Viewed
from showctl.protocol.roles import CROWD_ROLES, Viewer
from showctl.protocol.views import View

CATCH_UP_SECONDS = 1.0
"""After typing has stopped for this long, every peer's view has the latest record's number."""
_check_decoding = msgpack.Decoder(Viewed).decode


class EncodedView(NamedTuple):
    view: View
    frame: bytes


def _has_slide(view: View) -> bool:
    return any(slide and slide.kind == "own" for slide in (view.slide, view.next_slide))


class ViewSender:
    def __init__(
        self, live: LiveShow, log: CommitQueue, peers: Peers, clock: ShowClock, library: Library, alarms: Alarms
    ) -> None:
        self._live, self._peers, self._library, self._alarms = live, peers, library, alarms
        self._log, self._clock = log, clock
        self._build_seconds: dict[str, float] = {}
        """How long each shared part of the views took when it was last built ahead."""
        self._encoded_from = live.views
        self._encoded: dict[Viewer, EncodedView | None] = {}
        self._unchecked: dict[Viewer, EncodedView] = {}
        self._crowd_link = ""
        self._has_new_counts = False

    def prepare(self) -> None:
        """Builds as much of the next views as fits into a quick commit, since an overrun would hold up the cue."""
        if self._live.has_only_drafts_waiting:
            return
        commit_ends = self._clock.now() + min(list(self._log.writer.commit_seconds), default=0)
        for name, build in self._live.decided_views.shared_parts().items():
            began, expected = self._clock.now(), self._build_seconds.get(name, 0)
            if began + expected > commit_ends:
                # Otherwise one slow build would rule this part out for good.
                self._build_seconds[name] = expected * 0.9
                continue
            with self._alarms.guard("A view could not be built"):
                build()
            self._build_seconds[name] = self._clock.now() - began

    def publish(self, records: Sequence[Record]) -> None:
        """Sends to everybody, but for drafts only to the crew and to those who would see a difference."""
        self._has_new_counts = bool(records) and all(map(is_crowd_batch, records))
        if self._has_new_counts:
            return
        only_drafts = bool(records) and all(map(is_draft, records))
        # A client that has its view competes for a core, so the crew's are all built before any is sent.
        for peer in self._peers:
            if peer.viewer.crew:
                self._encode(peer.viewer)
        for peer in self._peers:
            if not only_drafts or peer.viewer.crew or self._looks_different(peer):
                self.send(peer)

    def send(self, peer: Peer) -> None:
        if peer.viewer.role in CROWD_ROLES:
            return
        if encoded := self._encode(peer.viewer):
            peer.view = encoded.view
            self._peers.send_encoded(peer, encoded.frame)
        else:
            # Without heartbeats it says that it has lost the show, and does not take its old view for the present.
            self._peers.forget(peer)

    def update_files(self) -> None:
        """Sends again each view whose media has been found, lost or moved."""
        self._encoded = {}
        for peer in self._peers:
            if peer.view and (peer.view.used_files() or _has_slide(peer.view)):
                self.send(peer)

    def update_slides(self) -> None:
        """Sends again each view with a slide, whose files have been examined."""
        self._encoded = {}
        for peer in self._peers:
            if peer.view and _has_slide(peer.view):
                self.send(peer)

    def set_crowd_link(self, link: str) -> None:
        if link != self._crowd_link:
            self._crowd_link, self._encoded = link, {}
            self.publish(())

    def bring_up_to_date(self, peer: Peer) -> None:
        if peer.view is None or peer.view.seq != self._live.show.seq:
            self.send(peer)

    def catch_up(self, now: float) -> None:
        """Sends to those who were passed over, once the show is quiet."""
        self._replace_unreadable()
        self._send_counts()
        if now - self._live.show.time >= CATCH_UP_SECONDS:
            for peer in self._peers:
                self.bring_up_to_date(peer)

    def _send_counts(self) -> None:
        """The crowd's batches reach the screens that count them with the heartbeat, however many there are."""
        if self._has_new_counts:
            self._has_new_counts = False
            for peer in self._peers:
                if (peer.viewer.crew or peer.viewer.role in ("output", "audience")) and self._looks_different(peer):
                    self.send(peer)

    def _replace_unreadable(self) -> None:
        """Replaces each view that its clients had to drop, because a format put a value of the wrong type in it.

        It runs with the heartbeat, so that decoding never delays a view.
        """
        unchecked, self._unchecked = self._unchecked, {}
        for viewer, encoded in unchecked.items():
            if self._encoded.get(viewer) is not encoded or self._encoded_from is not self._live.views:
                continue
            try:
                _check_decoding(encoded.frame)
            except codec.MALFORMED as error:
                self._encoded[viewer] = self._encode_bare(viewer, error)
                for peer in self._peers:
                    if peer.viewer == viewer:
                        self.send(peer)

    def _looks_different(self, peer: Peer) -> bool:
        old, new = peer.view, self._encode(peer.viewer)
        return old is None or new is None or structs.replace(new.view, seq=old.seq, time=old.time) != old

    def _encode(self, viewer: Viewer) -> EncodedView | None:
        """Builds a view once for all who share it. A failure must not hold up the others."""
        if (views := self._live.views) is not self._encoded_from:
            self._encoded_from, self._encoded = views, {}
        encoded = self._encoded
        if viewer not in encoded:
            try:
                encoded[viewer] = self._unchecked[viewer] = self._with_frame(views.view(viewer))
            except Exception as error:
                encoded[viewer] = self._encode_bare(viewer, error)
        return encoded[viewer]

    def _encode_bare(self, viewer: Viewer, cause: Exception) -> EncodedView | None:
        """Raises the alarm for a view that failed, and builds what stands in for it. None if that fails too."""
        failure = f"The {viewer.role}'s view could not be built"
        self._alarms.fault(failure, cause)
        with self._alarms.guard(failure):
            return self._with_frame(self._live.views.bare_view(viewer))
        return None

    def _with_frame(self, view: View) -> EncodedView:
        view = self._library.files.in_view(view)
        if view.crowd:
            view = structs.replace(view, crowd=structs.replace(view.crowd, link=self._crowd_link))
        return EncodedView(view, codec.encode(Viewed(view)))
