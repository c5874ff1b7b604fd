"""The cards that stand on the tables: each has a table's name, its QR code, the address and its code."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from showctl.content.files import write_bytes
from showctl.content.shows.rig import load_rig, rewrite_rig
from showctl.controller.crowd.links import PlannedLink, planned_link, table_link
from showctl.engine.crowd.plan import Team
from showctl.engine.setup import ShowPlan
from showctl.engine.wording import filled
from showctl.errors import Unusable

CARDS_ON_A_PAGE = 4
NO_NETWORK = (
    "This computer is on no network, so the cards would have no address. Join the network that guests will use, "
    "or give the address that it will have there: under Setup, or as hostname under [crowd] in the rig."
)


@dataclass(frozen=True)
class Card:
    team: Team
    qr_code: str
    """The address of a picture."""


def write_table_cards(plan: ShowPlan, rig: Path, port: int, out: Path) -> list[str]:
    """Writes the page, and keeps its link in the rig. Returns what its reader should be told."""
    from showctl.content.pages import environment  # Jinja is slow to import.

    if plan.crowd is None:
        raise Unusable("This show has no crowd, so it has no table cards. Add a [crowd] table to its file.")
    if out.suffix.casefold() not in (".html", ".htm"):
        raise Unusable(f"{out} cannot hold the cards. End its name with .html, and print it from a browser.")
    if (link := planned_link(load_rig(rig), port)) is None:
        raise Unusable(NO_NETWORK)
    teams = plan.crowd.teams or (Team(""),) * CARDS_ON_A_PAGE
    cards = [Card(team, _qr_code(table_link(link.url, team) if team.name else link.url)) for team in teams]
    template = environment("showctl.content").get_template("table_cards.html")
    page = template.render(
        title=plan.title,
        cards=cards,
        per_page=CARDS_ON_A_PAGE,
        address=link.url.removeprefix("http://"),
        look=plan.theme.look("studio"),
        advice=(advice := _advice(link)),
        say=lambda phrase, **values: filled(phrase, plan.theme.wording, values),
    )
    old = write_bytes(out, page.encode())
    notices = [advice, *([f"The earlier cards are now {old}."] if old else [])]
    try:
        rewrite_rig(rig, lambda document: _keep(document, link))
    except Unusable as error:
        notices.append(f"{error} So the cards work only with this computer, and go/no-go cannot check them.")
    return notices


def _advice(link: PlannedLink) -> str:
    if not link.host:
        return f"The cards lead to {link.url}, on the relay. They work for as long as the show keeps the same key."
    return (
        f"The cards lead to {link.url}. They work only if this computer has the address {link.host} on the night, "
        "so reserve it on the router that guests will use. Go/no-go warns if the link has changed."
    )


def _keep(rig: dict[str, Any], link: PlannedLink) -> None:
    """With its code in the rig, the link is the same on another computer that is given this one's address."""
    rig.setdefault("crowd", {}).update({"code": link.code} if link.code else {}, printed=link.url)


def _qr_code(url: str) -> str:
    import segno  # The launcher should not load it for a show without a crowd.

    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="white")
