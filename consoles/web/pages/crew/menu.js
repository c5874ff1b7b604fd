// The drawer's list of actions. While it is open no button moves: one that goes is disabled, and a new one comes last.

import { actionId } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const NOT_NOW = "Not possible now";
// These four are always listed together, each with a hint.
const PLAYER_FORMS = {
  "Rename a player": "The same person, under a new name",
  "Replace a player": "Somebody else takes the seat and its score",
  "Add a player": "Between questions, in a new seat",
  "Remove a player": "Between questions. They can be added back.",
};
const TITLES = {
  main: "Now",
  more: "The game and the display",
  players: "Players",
  setup: "Setup",
  later: "Possible since you opened this",
};

const isPlayerForm = ({ label }) => label in PLAYER_FORMS;

export class Menu {
  #controls;
  #onChoice;
  #entries = null;

  constructor(controls, onChoice) {
    this.#controls = controls;
    this.#onChoice = onChoice;
  }

  // `spare` are main actions for which the page has no room.
  draw(view, spare) {
    const actions = [...spare, ...view.actions.filter(({ group }) => group === "more" || group === "setup")];
    const offered = new Map(actions.map((each) => [isPlayerForm(each) ? each.label : actionId(each), each]));
    const opening = this.#entries === null;
    const forms = actions.some(isPlayerForm) ? Object.entries(PLAYER_FORMS) : [];
    this.#entries ??= new Map(forms.map(([label, hint]) => [label, { group: "players", label, hint }]));
    for (const [id, { group, label }] of offered)
      if (!this.#entries.has(id)) this.#entries.set(id, { group: opening ? group : "later", label });
    return Object.entries(TITLES).map(([name, title]) => {
      const entries = [...this.#entries].filter(([, { group }]) => group === name);
      const buttons = entries.map(([id, entry]) => this.#button(entry, offered.get(id)));
      return buttons.length > 0 && [h("h3", title), h(`.options.${name}`, buttons)];
    });
  }

  #button({ label, hint }, action) {
    const content = [h("span", action?.label ?? label), hint && h("small", action?.disabled || hint)];
    if (!action) return h("button", { disabled: true, title: NOT_NOW }, content);
    return this.#controls.button(action, "button", this.#onChoice, content);
  }
}
