"""What the page says about each line of the running order."""

from consoles.launcher.draft import format_titles
from showctl.offline import INTRODUCTIONS, Line, Listing, counted, listed

READY_MADE = {
    "welcome": "Welcome",
    "rules": "Rules",
    "players": "Meet the players",
    "prizes": "Prizes",
    "sponsors": "Sponsors",
    "thanks": "Thanks",
}
CROWD_SLIDES = {"join": "How to join", "leaderboard": "Leaderboard", "podium": "Podium"}
ENDINGS = {
    "winners": "Each game’s winner",
    "both": "Winners, then overall standings",
    "standings": "Overall standings only",
}
ABOUT = {
    "rules": "The rules are written from the game’s options, under Rules.",
    "players": "The names come from the game’s Players page.",
    "prizes": "Type one prize on each line, such as “First place: A weekend away”.",
    "sponsors": "Add the sponsors’ logos. They take turns until the next GO.",
    "join": "It shows the QR code, the address and how many have joined. The code here is made up.",
    "leaderboard": "It shows the best tables and guests. The scores here are made up.",
    "podium": "It shows the crowd’s best three, from third place up. The scores here are made up.",
    "winners": "It shows each game’s winner. The scores here are made up.",
}


def summary(listing: Listing, line: Line) -> str:
    """A few words to stand under its label."""
    plan, item = listing.plan, line.item
    game = plan.games[item.game - 1]
    if item.kind == "game":
        players = sum(player.competes for player in game.players) + len(game.stand_ins)
        return f"{format_titles()[game.format]} · {'Everybody plays' if game.by_crowd else counted(players, 'player')}"
    if item.kind == "break":
        return f"Counts down from {plan.games[item.game].break_minutes:g} min"
    if item.kind == "standings":
        return "All games so far, added up" if plan.overall_standings else f"Of game {item.game} alone"
    slide, uses = plan.slide(item.name), listing.keys.placed.count(item.name)
    names_game = slide.template in INTRODUCTIONS and len(plan.games) > 1 and line.position
    introduced = min(item.game + bool(line.position and line.position.side == "after"), len(plan.games))
    pictures = counted(len(slide.media), "logo" if slide.template == "sponsors" else "picture")
    parts = (
        "Finale" if line.is_automatic else f"For game {introduced}" if names_game else "Slide",
        "video" if slide.has_video else pictures if slide.media else "",
        "music" if slide.music else "",
        f"{slide.minutes:g} min" if slide.minutes else "",
        f"shown {uses} times" if uses > 1 else "",
    )
    return " · ".join(filter(None, parts))


def explanation(listing: Listing, line: Line) -> str:
    item = line.item
    if item.kind == "game":
        return "GO opens its titles. It has its own pages, on the left. To remove it, go to its Rules."
    if item.kind == "break":
        return "The countdown starts when GO reaches it. The next GO ends it."
    if item.kind == "standings":
        return "These follow their game. “Ending” says whether games are added up. The scores here are made up."
    slide = listing.plan.slide(item.name)
    places = [number for number, each in enumerate(listing.in_order, 1) if each.item.name == item.name]
    sentences = (
        ABOUT.get(slide.template, ""),
        "The video plays when the slide goes up. The title and text follow it." if slide.has_video else "",
        "GO passes it by. The producer can call it up at any time." if line.place is None else "",
        f"It is shown at {listed(places)}. A change here is made at each." if len(places) > 1 else "",
        f"Its cue for the desks is “{item.cue.name}”.",
    )
    return "\n\n".join(filter(None, sentences))
