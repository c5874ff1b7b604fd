"""Keeps what a laptop sends within its own show, since all the shows of a relay share one origin."""

import re

from msgspec.structs import replace

from showctl.protocol.crowd_wire import CrowdFile, CrowdState, Guest, Receipt, Setup
from showctl.protocol.relay_wire import LINK_WITHHELD

FILE_ADDRESS = re.compile(r"/files/[0-9a-f]{1,64}")
PICTURE_TYPES = ("image/webp", "image/svg+xml")
MAX_THEME_FILES = 8
MAX_FILE_BYTES = 3_000_000


def confined(message: CrowdState | Receipt | CrowdFile, code: str) -> CrowdState | Receipt | CrowdFile:
    """Its files are under the show's own path and cannot be scripts, and it leads no phone to another address."""
    if isinstance(message, Receipt):
        return replace(message, guests={place: _guest(each) for place, each in message.guests.items()})
    if isinstance(message, CrowdFile):
        kind = message.content_type if message.content_type in PICTURE_TYPES else "application/octet-stream"
        data = message.data if len(message.data) <= MAX_FILE_BYTES else b""
        return CrowdFile(on_the_relay(message.name, code), kind, data)
    scene = message.scene
    if scene and scene.question:
        scene = replace(scene, question=replace(scene.question, picture=on_the_relay(scene.question.picture, code)))
    setup = message.setup and _setup(message.setup, code)
    return replace(message, setup=setup, scene=scene, guests=tuple(map(_guest, message.guests)))


def on_the_relay(address: str, code: str) -> str:
    """A file's address, or empty text if it is not one."""
    return f"/{code}{address}" if FILE_ADDRESS.fullmatch(address) else ""


def on_the_laptop(address: str, code: str) -> str:
    return address.removeprefix(f"/{code}")


def _setup(setup: Setup, code: str) -> Setup:
    branding = setup.branding
    fonts = {use: on_the_relay(font, code) if font.startswith("/") else font for use, font in branding.fonts.items()}
    branding = replace(branding, fonts=fonts, logo=on_the_relay(branding.logo, code), origins=())
    files = tuple(on_the_relay(each, code) for each in setup.files[:MAX_THEME_FILES])
    return replace(setup, code=code, branding=branding, files=files)


def _guest(guest: Guest) -> Guest:
    return replace(guest, seat=replace(guest.seat, link=LINK_WITHHELD)) if guest.seat and guest.seat.link else guest
