"""Sends each peer its view of the published show."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow, is_draft
from showctl.controller.media.library import Library
from showctl.controller.peers import Peer, Peers
from showctl.engine.records import Record
from showctl.engine.views import Views
from showctl.protocol import codec
from showctl.protocol.messages import Viewed
from showctl.protocol.roles import Viewer
from showctl.protocol.views import View

CATCH_UP_SECONDS = 1.0
"""After typing has stopped for this long, every peer's view has the latest record's number."""


class EncodedView(NamedTuple):
    view: View
    frame: bytes


class ViewSender:
    def __init__(self, live: LiveShow, peers: Peers, library: Library, alarms: Alarms) -> None:
        self._live, self._peers, self._library, self._alarms = live, peers, library, alarms
        self._encoded: dict[Views, dict[Viewer, EncodedView | None]] = {}

    def publish(self, records: Sequence[Record]) -> None:
        """Sends to everybody, but for drafts only to the crew and to those who would see a difference."""
        only_drafts = bool(records) and all(map(is_draft, records))
        for peer in self._peers:
            if not only_drafts or peer.viewer.crew or self._looks_different(peer):
                self.send(peer)

    def send(self, peer: Peer) -> None:
        if encoded := self._encode(self._live.views, peer.viewer):
            peer.view = encoded.view
            self._peers.send_encoded(peer, encoded.frame)

    def update_files(self) -> None:
        """Sends again each view whose media has been found, lost or moved."""
        self._encoded = {}
        for peer in self._peers:
            if peer.view and peer.view.used_files():
                self.send(peer)

    def bring_up_to_date(self, peer: Peer) -> None:
        if peer.view is None or peer.view.seq != self._live.show.seq:
            self.send(peer)

    def catch_up(self, now: float) -> None:
        """Sends to those who were passed over, once the show is quiet."""
        if now - self._live.show.time >= CATCH_UP_SECONDS:
            for peer in self._peers:
                self.bring_up_to_date(peer)

    def _looks_different(self, peer: Peer) -> bool:
        old, new = peer.view, self._encode(self._live.views, peer.viewer)
        return old is None or new is None or structs.replace(new.view, seq=old.seq, time=old.time) != old

    def _encode(self, views: Views, viewer: Viewer) -> EncodedView | None:
        """Builds a view once for all who share it. None if that fails, which must not hold up the others."""
        if views not in self._encoded:
            published = self._live.views
            self._encoded = {published: self._encoded.get(published, {}), views: {}}
        encoded = self._encoded[views]
        if viewer not in encoded:
            try:
                view = self._library.files.in_view(views.view(viewer))
                encoded[viewer] = EncodedView(view, codec.encode(Viewed(view)))
            except Exception as error:
                encoded[viewer] = None
                self._alarms.fault(f"The {viewer.role}'s view could not be built", error)
        return encoded[viewer]
