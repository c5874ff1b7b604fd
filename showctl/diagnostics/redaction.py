"""Takes keys, links, pairing codes and passcodes out of text."""

import re
from collections.abc import Iterable

from showctl.protocol.joining import ALPHABET, CODE_CHECK_LENGTH, CODE_SECRET_LENGTH, LINK_LENGTH
from showctl.protocol.relay_wire import KEY_SHAPE, SECRET_LENGTH

HIDDEN = "[hidden]"
_LETTER = f"[{ALPHABET}]"
_KEY_LETTER = r"[0-9a-zA-Z.\-:+=^!/*?&<>()\[\]{}@%$#]"
_SHAPES = re.compile(
    "|".join(
        (
            rf"(?<=['\"]){_KEY_LETTER}{{40}}(?=['\"](?!, line ))",  # A traceback's path may have 40 characters too.
            rf"\b{_LETTER}{{{LINK_LENGTH}}}\b",
            rf"\b{_LETTER}{{{CODE_SECRET_LENGTH + CODE_CHECK_LENGTH}}}\b",
            rf"\b{_LETTER}{{4}}-{_LETTER}{{4}}-{_LETTER}{{4}}\b",
            rf"(?i:{KEY_SHAPE.pattern})|\b{_LETTER}{{{SECRET_LENGTH}}}\b",
            r"(?s:-----BEGIN [A-Z ]*PRIVATE KEY.*?END [A-Z ]*PRIVATE KEY-----)",
        )
    )
)
_AFTER_A_LABEL = re.compile(
    r"(https?://[^/\s]+/|\b(?:GET|HEAD|POST) /|--code[ =])[^/\s'\"]+|(passcode['\"`]?\s*[=:]\s*).+", re.IGNORECASE
)
"""These catch a link or a code as somebody typed it, in any case."""


def redact(text: str, known_secrets: Iterable[str] = ()) -> str:
    """Hides the secrets that are named, and whatever has the shape of one."""
    for secret in sorted(known_secrets, key=len, reverse=True):
        # A short passcode, such as 25, would otherwise take a piece out of every longer number.
        edge = r"(?<![^\W_]){}(?![^\W_])" if len(secret) < LINK_LENGTH else "{}"
        text = re.sub(edge.format(re.escape(secret)), HIDDEN, text, flags=re.IGNORECASE)
    text = _AFTER_A_LABEL.sub(lambda match: f"{match[1] or match[2]}{HIDDEN}", text)
    return _SHAPES.sub(HIDDEN, text)
