// What the crew seldom need: the other actions, the history, the rundown and the health of the rig.

import { h } from "../shared/dom.js";
import { tag } from "../shared/panels.js";
import { userText } from "../shared/text.js";

const HEALTH = {
  good: ["✓ Good", "hint"],
  unconfirmed: ["? Unconfirmed", "warm"],
  waiting: ["Waiting", "warm"],
  off: ["Off"],
  lost: ["✕ Lost", "wrong"],
};
const GROUPS = { history: "Steps", more: "The game and the picture", setup: "Set-up" };
const SEGMENTS = { done: ["✓ Done"], now: ["▸ Now", "warm"], later: [""] };

const line = (title, detail, ...rest) => h("li", h("div", userText("b", title), userText("small", detail)), rest);

export class Drawer {
  #connection;
  #controls;
  #open = null;
  #tabs = {
    Actions: (view) => this.#actions(view),
    History: (view) => this.#history(view),
    Rundown: (view) => this.#rundown(view),
    Status: () => this.#connection.sections.map((section) => this.#section(section)),
  };

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
  }

  toggle(tab = this.#open ? null : "Actions") {
    this.#open = tab;
    this.#controls.settle();
  }

  draw(view) {
    if (!this.#open) return null;
    const tab = (name) =>
      h("button", { role: "tab", "aria-selected": name === this.#open, onclick: () => this.toggle(name) }, name);
    const close = this.#controls.guarded("button.quiet", {}, () => this.toggle(), "Close");
    return h(
      ".modal.side",
      h(
        "section.drawer",
        h("header", h(".tabs", Object.keys(this.#tabs).map(tab)), close),
        h(".contents", this.#tabs[this.#open](view)),
      ),
    );
  }

  #buttons(actions, selector = ".options") {
    return (
      actions.length > 0 &&
      h(
        selector,
        actions.map((action) => this.#controls.button(action)),
      )
    );
  }

  // Whatever is chosen here concerns the stage behind, so the drawer gets out of its way.
  #actions({ actions }) {
    const button = (action) => this.#controls.button(action, "button", () => this.toggle(null));
    return Object.entries(GROUPS).map(([name, title]) => {
      const group = actions.filter((action) => action.group === name);
      return group.length > 0 && [h("h3", title), h(".options", group.map(button))];
    });
  }

  #history({ crew }) {
    const finish = ({ text, source, uncertainty_ms }) => line(text, `${source}, ±${uncertainty_ms.toFixed(0)} ms`);
    return [
      crew.race.length > 0 && [h("h3", "The last race"), h("ul.lines", crew.race.map(finish))],
      h("h3", crew.history.length ? "Steps, newest first" : "No steps yet"),
      h(
        "ul.lines",
        crew.history.map(({ label, sender }) => line(label, sender)),
      ),
    ];
  }

  #rundown({ crew }) {
    const segment = ({ title, state, minutes, part }) =>
      line(part ? `– ${title}` : title, minutes && `${minutes} min planned`, tag(...SEGMENTS[state]));
    return h("ul.lines", crew.rundown.map(segment));
  }

  #section({ title, rows, actions, objections }) {
    const row = ({ label, detail, health, actions }) =>
      line(label, detail, health && tag(...HEALTH[health]), this.#buttons(actions, ".buttons"));
    return [
      h("h3", title),
      objections.map((text) => userText("p.objection", text)),
      h("ul.lines", rows.map(row)),
      this.#buttons(actions),
    ];
  }
}
