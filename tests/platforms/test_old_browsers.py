"""OBS 28 to 30 draw the overlay with Chromium 103."""

import re

from consoles.web.assets import PAGES

NEWER_STYLES = r":has\(|color-mix|okl|@container|subgrid|\d([dsl]v[hw]|cq[whib]|lh)\b|\s(translate|scale|rotate):|&"
NEWER_SCRIPTS = r"\.(toSorted|toReversed|toSpliced|with|groupBy|toWellFormed|withResolvers|fromAsync)\(|:has\("


def test_the_overlay_uses_nothing_newer():
    page = (PAGES / "overlay.html").read_text(encoding="utf-8")
    waiting = [PAGES / name for name in re.findall(r'"/pages/(\S+\.(?:css|js))"', page)]
    texts = {}
    while waiting:
        if (path := waiting.pop().resolve()) not in texts:
            texts[path] = path.read_text(encoding="utf-8")
            waiting += [path.parent / name for name in re.findall(r'from "(\S+\.js)"', texts[path])]
    assert {"overlay.css", "scenes.js", "show_connection.js"} <= {path.name for path in texts}
    newer = {".css": NEWER_STYLES, ".js": NEWER_SCRIPTS}
    assert {path.name: found[0] for path, text in texts.items() if (found := re.search(newer[path.suffix], text))} == {}
