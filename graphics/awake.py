"""Keeps the screens from dimming or locking during a show."""

import threading


def keep_awake() -> None:
    """Keeps the screens on until this process ends, where the system offers a way."""
    # Asking the desktop can take a while, and a window must not wait for it.
    threading.Thread(target=_hold, name="keep awake", daemon=True).start()


def _hold() -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        threading.Event().wait()
