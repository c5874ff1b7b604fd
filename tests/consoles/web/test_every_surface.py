"""Both games under both sets of rules, to every kind of ending. After each step, what is drawn on the programme, both
overlays, Ana's phone, the host's page and the report is compared with facts that are stated here."""

import re
import time
from dataclasses import dataclass, field, replace

import pytest

from showctl.log.report.writing import write_report
from tests.chromium import file_address
from tests.consoles.web.venue import TABLET
from tests.graphics.drawn import drawn_in_browser, drawn_in_qt
from tests.graphics.looking import canvas_for
from tests.support import PATIENCE

FRAME = {"width": 960, "height": 540}
MARKS = ("right", "wrong")


@dataclass(frozen=True)
class Facts:
    scores: dict
    hidden: bool = False
    """The room may not see the scores."""
    banner: str = ""
    clue: str = ""
    response: str = ""
    revealed: bool = False
    result: str = ""
    verdicts: dict = field(default_factory=dict)
    """Those that the room has been told."""
    answers: dict = field(default_factory=dict)
    """Written ones that are on air together."""
    secrets: tuple = ()
    """Text that neither the room nor Ana may see."""
    places: dict = field(default_factory=dict)


class Story:
    """Commands, each with what is true after it. A fact stands until another question or banner begins."""

    def __init__(self, start, **show):
        self.show, self.steps = show, []
        self.facts = Facts(dict.fromkeys(show["players"], start))

    def then(self, script, scores=None, **changes):
        self.facts = replace(self.facts, scores=self.facts.scores | (scores or {}), **changes)
        self.steps.append((script, self.facts))
        return self

    def amend(self, **changes):
        """More that is true after the last command."""
        script, _ = self.steps.pop()
        return self.then(script, **changes)

    def anew(self, script, scores=None, **changes):
        self.facts = Facts(self.facts.scores)
        return self.then(script, scores, **changes)

    def clue(self, script, name):
        return self.anew(script, clue=f"Clue {name}", response=f"Response {name}")

    def question(self, script, name):
        return self.anew(script, clue=f"Question {name}", response=f"Answer {name}")

    def closed(self, script, result, scores=None, **changes):
        return self.then(script, scores, revealed=True, result=result, **changes)


def jeopardy(rules, start, **show):
    options = {"daily_doubles": [["B1"], 0], "buzz_seconds": 0, "response_seconds": 0, "final_seconds": 0}
    options |= {"first_pick": "first-seat", "categories": 2, "final_card": False}
    return Story(start, rules=rules, options=options, players=["Ana", "Ben", "Cy"], **show)


def grades(rules, *players, **options):
    return Story(0, format="fifth-grader", rules=rules, options={"shuffle": False, **options}, players=list(players))


def home_final_and_a_producers_tiebreak():
    written = {"Ana": "Paris", "Ben": "Rome", "Cy": "Oslo"}
    return (
        jeopardy("home", 1000, game=[{}, {}])
        .clue("until pick; pick A1; arm; buzz Ben", "1-A1")
        .then("wrong", {"Ben": 800}, verdicts={"Ben": "wrong"})
        .closed("buzz Ana; right", "Right: Ana", {"Ana": 1200}, verdicts={"Ben": "wrong", "Ana": "right"})
        .clue("next; pick A2", "1-A2")
        .closed("pass", "No answer")
        .anew("next; pick B1", banner="Daily Double", secrets=("Clue 1-B1",))
        .clue("wager Ana 400", "1-B1")
        .closed("wrong", "No right answer", {"Ana": 800}, verdicts={"Ana": "wrong"})
        .anew("to-final; next; wager Ana 300; wager Ben 250; wager Cy 100", hidden=True, banner="Final category")
        .clue("next; write Ana Paris; write Ben Rome; write Cy Oslo", "F-1")
        .amend(hidden=True, secrets=("Rome", "Oslo"))
        .then("next; next", hidden=False, secrets=(), answers=written)
        .then("next", revealed=True)
        .then("right Ana; wrong Ben; right Cy; next", verdicts={"Ana": "right", "Ben": "wrong", "Cy": "right"})
        .then("next", {"Ana": 1100, "Ben": 550, "Cy": 1100})
        .anew("next", banner="Ana and Cy")
        .anew("tiebreak; arm; buzz Cy", clue="Tiebreak clue 1", response="Tiebreak response 1")
        .closed("right", "Right: Cy")
        .anew("next", banner="Cy")
        .anew("next", banner="Standings", places={"Cy": 1, "Ana": 2, "Ben": 3})
    )


def television_final_and_its_tiebreak():
    return (
        jeopardy("tv", 0)
        .clue("until pick; pick A2; arm; buzz Ana", "1-A2")
        .closed("right", "Right: Ana", {"Ana": 400}, verdicts={"Ana": "right"})
        .clue("next; pick A1; arm; buzz Cy", "1-A1")
        .then("wrong", {"Cy": -200}, verdicts={"Cy": "wrong"})
        .closed("buzz Ben; right", "Right: Ben", {"Ben": 200}, verdicts={"Cy": "wrong", "Ben": "right"})
        .clue("to-final; next; wager Ana 100; wager Ben 100; next; write Ana Paris; write Ben Rome; next", "F-1")
        .then("next", answers={"Ben": "Rome"})
        .then("right Ben; next", verdicts={"Ben": "right"})
        .then("next", {"Ben": 300})
        .then("next", answers={"Ana": "Paris"}, verdicts={})
        .then("wrong Ana; next", verdicts={"Ana": "wrong"})
        .then("next", {"Ana": 300})
        .anew("next; next", banner="Tiebreak")
        .anew("next; arm; buzz Ben", clue="Tiebreak clue 1", response="Tiebreak response 1")
        .closed("right", "Right: Ben", verdicts={"Ben": "right"})
        .anew("next", banner="Ben")
    )


def television_without_a_winner():
    return (
        jeopardy("tv", 0)
        .clue("until pick; pick A1; arm; buzz Ana", "1-A1")
        .closed("wrong; pass", "No right answer", {"Ana": -200}, verdicts={"Ana": "wrong"})
        .anew("to-final", banner="No winner")
    )


def home_cheats_walking_and_dropping_out():
    return (
        grades("home", "Ana", "Ben", "Cy")
        .question("until pick; pick 1; write Ana Mine; write Ben Theirs; next", "1-1")
        .amend(secrets=("Theirs",))
        .closed("copy Ben; right", "Right: Ana, with Ben’s answer", {"Ana": 1000, "Ben": 1000})
        .amend(verdicts={"Ana": "right", "Ben": "right"}, answers={"Ben": "Theirs"}, secrets=("Mine",))
        .question("next; pick 1; write Cy Rescue; next", "1-2")
        .then("peek Ben; answer; wrong Ana; wrong Ben", verdicts={"Ana": "wrong", "Ben": "wrong"}, secrets=("Rescue",))
        .closed("save Cy; right", "Saved by Cy!", {"Ana": 2000, "Cy": 1000}, answers={"Cy": "Rescue"}, secrets=())
        .amend(verdicts={"Ana": "wrong", "Ben": "wrong", "Cy": "right"})
        .question("next; pick 2; next", "2-1")
        .closed("walk", "Ana walked away")
        .anew("next", banner="Ana walked away")
        .question("until pick; pick 1; next", "1-3")
        .closed("answer; wrong; pass", "Wrong: Ben", verdicts={"Ben": "wrong"})
        .anew("next", banner="Ben dropped out")
        .anew("next", banner="Standings", places={"Ana": 1, "Ben": 2, "Cy": 2})
        .anew("next; end-turn", banner="Ana")
    )


def television_million():
    story = grades("tv", "Ana", spaces_per_grade=1, ladder=[1, 2, 3, 4, 5, 1000], safe_amounts=[])
    classmates = {1: "classmate Otis;", 3: "classmate Wren;", 5: "classmate Rafi;"}
    for grade in range(1, 6):
        story.question(
            f"next; {'next;' if grade == 1 else ''} {classmates.get(grade, '')} pick {grade}; next", f"{grade}-1"
        )
        story.closed("answer; right", "Right: Ana", {"Ana": grade}, verdicts={"Ana": "right"})
    return (
        story.question("next; pick million; next", "M-1")
        .closed("answer; right", "Right: Ana", {"Ana": 1000}, verdicts={"Ana": "right"})
        .anew("next", banner="Top of the class: Ana!")
        .anew("next", banner="Ana")
    )


def television_drop_out():
    return (
        grades("tv", "Ana")
        .question("until classmate; classmate Otis; pick 1; write Otis Guess; next", "1-1")
        .then("answer; wrong", verdicts={"Ana": "wrong"}, secrets=("Guess",))
        .closed("save; wrong", "Wrong: Ana", verdicts={"Ana": "wrong", "Otis": "wrong"}, secrets=())
        .amend(answers={"Otis": "Guess"})
        .anew("next", banner="Ana dropped out")
        .anew("next", banner="No winner")
    )


def money(amount):
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"


def plain(text):
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split()).casefold()


def texts(page, selector):
    return [plain(text) for text in page.locator(selector).filter(visible=True).all_inner_texts()]


def check_secrets(drawn, facts):
    secrets = (*facts.secrets, *([facts.response] if facts.response and not facts.revealed else []))
    assert [secret for secret in secrets if plain(secret) in plain(drawn)] == []


def check_on_air(drawn, facts):
    everything = [plain(text) for text in drawn.texts]
    check_secrets(" | ".join(everything), facts)
    assert not facts.banner or plain(facts.banner) in everything
    assert not facts.clue or plain(facts.clue) in everything
    assert [plain(text) for text in drawn.response.texts] == ([plain(facts.response)] if facts.revealed else [])
    assert "wrong" not in drawn.response.marks
    assert [plain(text) for text in drawn.result.texts] == ([plain(facts.result)] if facts.result else [])
    for name, text in facts.answers.items():
        slate = next(part for owner, part in drawn.slates.items() if plain(owner) == plain(name))
        assert text in slate.texts
        assert [mark for mark in slate.marks if mark in MARKS] == (
            [facts.verdicts[name]] if name in facts.verdicts else []
        )
    pods = {plain(name): part for name, part in drawn.pods.items()}
    for name, score in facts.scores.items():
        if pod := pods.get(plain(name)):
            assert (money(score) in pod.texts) != facts.hidden
            assert set(pod.marks).intersection(MARKS) <= {facts.verdicts.get(name)}
        else:
            assert facts.banner or facts.answers, f"{name}'s score is not on air"
    if facts.places:
        assert [(name, pods[plain(name)].texts.count(str(place))) for name, place in facts.places.items()] == [
            (name, 1) for name in facts.places
        ]
        assert list(pods) == [plain(name) for name in facts.places]


def check_phone(page, facts):
    everything = plain(page.locator("main").inner_text())
    check_secrets(everything, facts)
    assert money(facts.scores["Ana"]) in page.locator("main > header").inner_text()
    assert plain(facts.clue) in everything
    assert not facts.revealed or plain(facts.response) in everything
    assert texts(page, "p.result") == ([plain(facts.result)] if facts.result else [])
    if verdict := facts.verdicts.get("Ana"):
        assert [text.split()[-1] for text in texts(page, ".own-verdict")] == [verdict]
    elif not facts.answers:
        assert texts(page, ".own-verdict") == []


def check_host(page, facts):
    assert not facts.banner or plain(facts.banner) in texts(page, ".banner h2")
    if facts.clue:
        assert (texts(page, ".card .clue"), texts(page, ".response p")) == (
            [plain(facts.clue)],
            [plain(facts.response)],
        )
        assert ("not yet shown" in texts(page, ".response")[0]) != facts.revealed
    assert [text for text in texts(page, "p.result") if text] == ([plain(facts.result)] if facts.result else [])
    for name, score in facts.scores.items():
        row = page.locator(".person", has=page.get_by_role("heading", name=name, exact=True))
        assert money(score) in row.locator("header").inner_text()
        if name in facts.verdicts:
            assert [text.split()[-1] for text in texts(row, ".verdict")] == [facts.verdicts[name]]


def check_report(page, facts):
    table = page.locator("#game-1 .standings")
    names, scores = texts(table, "tr > th[scope=row] > bdi"), texts(table, "td.score")
    assert dict(zip(names, scores, strict=True)) == {plain(name): money(score) for name, score in facts.scores.items()}
    if facts.places:
        assert list(zip(names, map(int, texts(table, "td.place")), strict=True)) == [
            (plain(name), place) for name, place in facts.places.items()
        ]
    if facts.result:
        row = page.locator(".clues tr", has=page.get_by_text(facts.clue, exact=True))
        assert texts(row, ".result") == [plain(facts.result)]
        ruled = {text.split()[0]: verdict for verdict in MARKS for text in texts(row, f".ruling.{verdict}")}
        assert ruled.items() >= {plain(name): verdict for name, verdict in facts.verdicts.items()}.items()


def in_the_end(check, *arguments):
    """Pages redraw a moment after the show has moved."""
    deadline = time.monotonic() + PATIENCE / 10
    while True:
        try:
            return check(*arguments)
        except (AssertionError, LookupError, StopIteration):
            if time.monotonic() > deadline:
                raise


@pytest.mark.parametrize(
    "tell",
    [
        home_final_and_a_producers_tiebreak,
        television_final_and_its_tiebreak,
        television_without_a_winner,
        home_cheats_walking_and_dropping_out,
        television_million,
        television_drop_out,
    ],
)
def test_every_surface_says_what_happened(tell, venue, device, qapp, tmp_path):
    story = tell()
    place = venue(**story.show)
    show, room = place.show, place.show.client("output")
    phone, host = device(place.url("Ana")), device(place.url("Host"), TABLET)
    overlay, report = device(place.url("Overlay"), FRAME), device("about:blank", FRAME)
    displays = {kind: canvas_for(kind) for kind in ("programme", "overlay")}
    for script, facts in story.steps:
        print(script)
        seq = show.play(script).state().seq
        view = room.wait_for(lambda view, seq=seq: view.seq >= seq, PATIENCE)
        for canvas in displays.values():
            check_on_air(drawn_in_qt(canvas, view), facts)
        in_the_end(lambda facts=facts: check_on_air(drawn_in_browser(overlay), facts))
        in_the_end(check_phone, phone, facts)
        in_the_end(check_host, host, facts)
        write_report(show.log, page := tmp_path / f"{seq}.html")
        report.goto(file_address(page))
        check_report(report, facts)
