// The host's and the scorekeeper's page: whatever the view holds, and whatever its actions offer.

import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { clock, userText } from "../shared/text.js";
import { AlarmList } from "./alarms.js";
import { Drawer } from "./drawer.js";
import { People } from "./people.js";

const SLIDES = { holding: "Holding slide on air", break: "Break on air", clear: "Picture cleared" };

export class CrewPage {
  #alarms = new AlarmList();
  #connection;
  #controls;
  #drawer;
  #people;

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
    controls.listenForKeys();
    this.#people = new People(controls);
    this.#drawer = new Drawer(connection, controls);
  }

  draw(view) {
    const { stage } = view;
    const onBoard = panels.boardInFront(stage);
    const pick = panels.boardAction(view);
    const main = view.actions.filter((action) => action.group === "main" && action !== pick);
    return [
      h(
        "main.crew",
        { class: { answering: stage.answers.length > 0 } },
        this.#header(view),
        h(".alerts", this.#alerts(view)),
        h(
          ".prompt",
          { class: { held: view.held } },
          userText("p", stage.prompt),
          panels.timer(view, this.#connection.showTime),
        ),
        h(
          ".stage",
          h(".middle", onBoard ? this.#controls.board(stage.board, pick) : this.#front(stage), this.#extras(stage)),
          panels.ladder(view),
        ),
        this.#people.draw(view),
        h(
          "footer",
          main.map((action) => this.#controls.button(action, "button.big")),
        ),
      ),
      this.#drawer.draw(view),
    ];
  }

  #header(view) {
    const offered = view.actions.filter(({ group, words }) => group === "history" && words[0] !== "redo");
    return h(
      "header",
      h(".where", userText("h1", view.stage.heading || view.title), h("p", this.#clocks(view))),
      offered.map((action) => this.#controls.button(action, `button.history.${action.words[0]}`)),
      h("button", { onclick: () => this.#drawer.toggle() }, "More"),
    );
  }

  #clocks({ role, rehearsal, slide, crew }) {
    const now = this.#connection.showTime;
    const plan = crew.minutes ? ` of ${clock(crew.minutes * 60)}` : "";
    return [
      h("span.role", role),
      crew.started !== null && [
        h("span", `Show ${clock(now - crew.started)}${plan}`),
        h("span", `Round ${clock(now - crew.heading_since)}`),
      ],
      panels.tag(rehearsal && "Rehearsal", "warm"),
      slide && panels.tag(SLIDES[slide.kind] + (slide.ends ? ` · ${clock(slide.ends - now)}` : ""), "warm"),
    ];
  }

  #alerts({ crew }) {
    const { sections } = this.#connection;
    return [
      crew.message && h("p.message", h("b", "Producer"), userText("span", crew.message)),
      sections.filter(({ notice }) => notice).map((section) => this.#notice(section)),
      this.#alarms.draw(sections.flatMap(({ alarms }) => alarms)),
    ];
  }

  #notice(section) {
    const answers = [section, ...section.rows]
      .flatMap(({ actions }) => actions)
      .filter((each) => each.primary || each.confirm);
    return h(
      ".notice",
      userText("span", section.notice),
      answers.map((action) => this.#controls.button(action)),
    );
  }

  // The crew need the card even while the audience has a banner in front of it.
  #front({ banner, card, dice }) {
    return [banner && panels.banner(banner), dice && panels.dice(dice), card && panels.card(card)];
  }

  #extras(stage) {
    return (
      stage.tokens.length + stage.stakes.length > 0 &&
      h(".extras", panels.tokens(stage.tokens), panels.stakes(stage.stakes))
    );
  }
}
