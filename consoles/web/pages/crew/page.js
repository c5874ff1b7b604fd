// The host's and the scorekeeper's page: whatever the view holds, and whatever its actions offer.

import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { clock, sentence, userText } from "../shared/text.js";
import { AlarmList } from "./alarms.js";
import { asksTheRoom, crowdGlance, leaderboard } from "./crowd.js";
import { Drawer } from "./drawer.js";
import { fitCard } from "./fit.js";
import { People } from "./people.js";
import { placeActions } from "./places.js";
import { slideInFront, slideMark, slidePanel } from "./slide.js";

const LONG_PROMPT_CHARACTERS = 120;
const BESIDE_THE_PROMPT = ["slide", "resume"];

export class CrewPage {
  #alarms = new AlarmList();
  #connection;
  #controls;
  #drawer;
  #people;
  #alertsShown = "";

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
    controls.listenForKeys();
    this.#people = new People(controls);
    this.#drawer = new Drawer(connection, controls);
    addEventListener("resize", fitCard);
  }

  draw(view) {
    const { stage } = view;
    const pick = panels.boardAction(view);
    const { places, rows, spare } = placeActions(view, [pick, view.crowd && view.actions.find(asksTheRoom)]);
    const button = (place) => {
      const action = places.get(place);
      // "Play the video" does not fit a small button.
      const short = place === "play" && action?.primary ? "Play" : null;
      return action && this.#controls.button(action, `button.at-${place}`, undefined, short);
    };
    queueMicrotask(fitCard);
    return [
      h(
        "main.crew",
        { "data-seq": view.seq },
        this.#header(view),
        h(".alerts", this.#alerts(view)),
        h(
          ".prompt",
          { class: { held: view.held, long: stage.prompt.length > LONG_PROMPT_CHARACTERS } },
          sentence("p", stage.prompt, view),
          this.#connection.live && panels.timer(view, this.#connection.showTime),
          BESIDE_THE_PROMPT.map(button),
        ),
        view.crowd && crowdGlance(view, this.#connection.showTime, this.#controls),
        h(".stage", this.#stage(view, pick)),
        view.crowd?.is_game ? leaderboard(view) : this.#people.draw(view, rows),
        h("footer", [...places.keys()].filter((place) => !BESIDE_THE_PROMPT.includes(place)).map(button)),
      ),
      this.#people.drawDetails(view),
      this.#drawer.draw(view, spare),
    ];
  }

  #stage(view, pick) {
    if (slideInFront(view)) return h(".middle", slidePanel(view, this.#connection.showTime));
    const { stage } = view;
    const middle = panels.boardInFront(stage) ? this.#controls.board(stage.board, pick) : front(view);
    return [h(".middle", middle, extras(stage)), panels.ladder(view)];
  }

  #header(view) {
    const find = (verb) => view.actions.find(({ words }) => words[0] === verb);
    const [redo, undo, hold] = ["redo", "undo", "hold"].map(find);
    const heading = slideInFront(view) ? view.slide.label : view.stage.heading;
    // Hold does no harm and may be urgent, so it is never paused.
    const holding = { disabled: !(hold && this.#connection.live), onclick: () => this.#controls.begin(hold) };
    return h(
      "header",
      h(".where", userText("h1", heading || view.title), h("p", this.#clocks(view))),
      redo && this.#controls.button(redo, "button.redo", undefined, "Redo"),
      undo && this.#controls.button(undo, "button.undo"),
      h("button.hold", { ...holding, "data-verb": "hold" }, "Hold"),
      h(
        "button.menu",
        { onclick: () => this.#drawer.toggle(), "data-doubtful": this.#drawer.doubtful || undefined },
        "More",
      ),
    );
  }

  #clocks(view) {
    const { role, rehearsal, slide, crew, music } = view;
    const now = this.#connection.showTime;
    const plan = crew.minutes ? ` of ${clock(crew.minutes * 60)}` : "";
    return [
      slide && panels.tag(slideMark(view, now), "warm"),
      panels.tag(rehearsal && "Rehearsal", "warm"),
      panels.tag(music?.faded && "Music faded out", "warm"),
      h("span.role", role),
      crew.started !== null && [
        h("span", `Show ${clock(now - crew.started)}${plan}`),
        !slideInFront(view) && h("span", `Round ${clock(now - crew.heading_since)}`),
      ],
    ];
  }

  #alerts(view) {
    const { sections } = this.#connection;
    const { message } = view.crew;
    const alarms = sections.flatMap((section) => section.alarms);
    const notices = sections.filter(({ notice }) => notice);
    // They take their room from the board, whose cells then move.
    const shown = JSON.stringify([alarms.length, message, notices.map(answersTo)]);
    if (shown !== this.#alertsShown) this.#controls.pauseTaps();
    this.#alertsShown = shown;
    const notice = (section) =>
      h(
        ".notice",
        sentence("p", section.notice, view),
        answersTo(section).map((action) => this.#controls.button(action)),
      );
    return [
      notices.map(notice),
      message && h("p.message", h("b", "Producer"), userText("span", message)),
      this.#alarms.draw(alarms),
    ];
  }
}

const answersTo = ({ actions, rows }) => [
  ...actions.filter(({ primary, confirm }) => primary || confirm),
  ...rows.flatMap((row) => row.actions).filter(({ primary }) => primary),
];

// The crew need the card even while the audience has a banner in front of it.
function front(view) {
  const { banner, card, dice, result } = view.stage;
  const { race } = view.crew;
  const order = race.some(({ outcome }) => outcome !== "won") && race.map(({ text }) => text).join(" · ");
  return [
    banner && panels.banner(banner),
    dice && panels.dice(dice),
    card && panels.card(card),
    result && panels.result(view, result),
    card && order && sentence("p.race", `Buzz order: ${order}`, view),
  ];
}

const extras = ({ tokens, stakes }) =>
  tokens.length + stakes.length > 0 && h(".extras", panels.tokens(tokens), panels.stakes(stakes));
