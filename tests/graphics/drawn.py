"""Reads what is really drawn on a Qt display or the browser overlay, in one form, so that they can be compared.

Texts are as the audience reads them: shortened if they were, with plain spaces, and a question apart from its choices.
"""

import re
from dataclasses import dataclass, field

from graphics.art.lettering import set_words
from screens.contact_sheet import still
from tests.graphics.looking import request_of

FAINTEST = 0.3
"""A board that is dimmed behind a banner is not there to be read."""


@dataclass
class Part:
    texts: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    """`right`, `wrong`, `star`, `lock` and `writing`; `covered` and `ink` on a slate, `spent` on a token, `3 pips`."""
    lit: bool = False


@dataclass
class Drawn:
    """Pods (and rows of the standings), slates, rolls and tokens are by the name on them, in the order drawn."""

    texts: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    pods: dict[str, Part] = field(default_factory=dict)
    slates: dict[str, Part] = field(default_factory=dict)
    rolls: dict[str, Part] = field(default_factory=dict)
    tokens: dict[str, Part] = field(default_factory=dict)
    cells: list[Part] = field(default_factory=list)
    response: Part = field(default_factory=Part)
    result: Part = field(default_factory=Part)
    pictures: int = 0


def drawn_in_qt(canvas, view):
    """Shows the view on a `looking.canvas_for(kind)`, and reads it once it is at rest."""
    still(canvas, view)
    return read_picture(canvas.picture)


def read_picture(picture):
    """For a live output's `picture` too."""
    look, found, groups = picture.art_provider.style.look, [], []

    def walk(item, opacity, group):
        opacity *= item.opacity()
        if not item.isVisible() or opacity < FAINTEST or item.scale() == 0:
            return
        name = item.objectName()
        if name in ("pod", "slate", "roll", "token", "cell", "response", "result"):
            group = len(groups)
            groups.append(name)
        elif name == "words" and item.property("address"):
            found.append((group, "text", set_words(request_of(item), look, 1).layout.text()))
        elif name == "picture" and item.width() > 12:
            found.append((group, "picture", ""))
        elif name == "strike":
            found.append((group, "mark", "spent"))
        elif name in ("art", "badge", "die") and item.property("wanted"):
            found.extend((group, *each) for each in _meaning(name, item.property("request").toVariant()))
        for child in item.childItems():
            walk(child, opacity, group)

    walk(picture.root, 1, None)
    return _gathered(groups, found)


def _meaning(name, request):
    if name == "badge":
        yield "mark", request["name"]
    elif name == "die":
        yield "mark", f"{request['pips']:.0f} pips"
    elif request.get("kind") == "lit":
        yield "lit", ""
    elif mark := {"handwriting": "ink", "question": "covered", "writing": "writing"}.get(
        request.get("name", request["type"])
    ):
        yield "mark", mark


READ_PAGE = """(faintest) => {
    const [groups, found] = [[], []];
    const GROUPS = ["pod", "slate", "roll", "token", "cell", "response", "result"];
    const walk = (node, opacity, group) => {
        const style = getComputedStyle(node);
        const box = node.getBoundingClientRect();
        const inside = box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
        opacity *= style.opacity;
        if (style.visibility !== "visible" || opacity < faintest || !(box.width && box.height && inside)) return;
        const name = GROUPS.find((each) => node.classList.contains(each));
        if (name) group = groups.push(name) - 1;
        const note = (kind, value = "") => found.push([group, kind, value]);
        if (node.matches(".lit, .roll.won, .token.active")) note("lit");
        if (style.textDecorationLine === "line-through") note("mark", "spent");
        if (node.matches(".badge")) return note("mark", node.dataset.mark);
        if (node.matches(".unknown")) return note("mark", "covered");
        if (node.matches(".ink")) return note("mark", "ink");
        if (node.matches(".icon.writing")) return note("mark", "writing");
        if (node.matches(".die")) return note("mark", `${node.lastChild.getAttribute("d").split("M").length - 1} pips`);
        if (node.matches(".picture")) return node.naturalWidth && note("picture");
        if (node.matches(".fit, .dial")) {
            const choices = [...node.querySelectorAll(".choice")].map((choice) => choice.innerText);
            const text = choices.length ? node.firstChild.firstChild.data ?? "" : node.innerText;
            return note("text", [text, ...choices].join("\\n"));
        }
        for (const child of node.children) walk(child, opacity, group);
    };
    for (const animation of document.getAnimations()) animation.finish();
    for (const main of document.querySelectorAll("main")) walk(main, 1, null);
    return [groups, found];
}"""


def drawn_in_browser(page):
    """Reads an overlay page: a live one, or what `screens.browser_overlay.BrowserOverlay.show` returns."""
    return _gathered(*page.evaluate(READ_PAGE, FAINTEST))


def _gathered(groups, found):
    drawn, parts = Drawn(), [Part() for _ in groups]
    for group, kind, value in found:
        part = Part() if group is None else parts[group]
        if kind == "text":
            plain = re.sub("[\u2066-\u2069]", "", value).replace("\xa0", " ")
            texts = [text for text in re.split("[\n\u2028\u2003]", plain) if text]
            drawn.texts += texts
            part.texts += texts
        elif kind == "mark":
            drawn.marks.append(value)
            part.marks.append(value)
        part.lit |= kind == "lit"
        drawn.pictures += kind == "picture"
    for name, part in zip(groups, parts, strict=True):
        if name in ("response", "result"):
            setattr(drawn, name, part)
        elif name == "cell":
            drawn.cells.append(part)
        else:
            by_name, owner = getattr(drawn, f"{name}s"), part.texts.pop(0)
            assert owner not in by_name, f"Two of the {name}s read {owner!r}."
            by_name[owner] = part
    return drawn
