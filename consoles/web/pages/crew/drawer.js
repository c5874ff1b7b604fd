// What the crew seldom need: the other actions, the history, the rundown, the players' links and the status.

import { h } from "../shared/dom.js";
import { tag } from "../shared/panels.js";
import { sentence, userText } from "../shared/text.js";
import { CrowdLists } from "./crowd_lists.js";
import { Menu } from "./menu.js";

const HEALTH = {
  good: ["✓ OK", "hint"],
  unconfirmed: ["? Unconfirmed", "warm"],
  waiting: ["Waiting", "warm"],
  off: ["Off"],
  lost: ["✕ Lost", "wrong"],
};
const SEGMENTS = { done: ["✓ Done"], now: ["▸ Now", "warm"], later: [""], skipped: ["Skipped"] };

export class Drawer {
  #connection;
  #controls;
  #open = null;
  #menu = null;
  #crowd = null;
  // The label of the one row whose link is showing.
  #linkShown = null;
  #tabs = {
    Actions: (view, spare) => this.#menu.draw(view, spare),
    Crowd: (view) => this.#crowd.draw(view),
    History: (view) => this.#history(view),
    Rundown: (view) => this.#rundown(view),
    Links: () => this.#links(),
    Status: () => this.#connection.sections.map((section) => this.#section(section)),
  };

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
  }

  get doubtful() {
    return this.#crowd?.doubtful ?? 0;
  }

  get #rowsWithLinks() {
    return this.#connection.sections.flatMap(({ rows }) => rows).filter(({ link }) => link);
  }

  toggle(tab = this.#open ? null : "Actions") {
    this.#open = tab;
    this.#linkShown = null;
    this.#crowd?.setOpen(tab === "Crowd");
    // Whatever is chosen there concerns the stage behind, so the drawer closes.
    this.#menu = new Menu(this.#controls, () => this.toggle(null));
    if (tab) this.#controls.settle();
    else this.#controls.closeDialog();
  }

  draw(view, spare) {
    if (view.crowd && view.role !== "host") this.#crowd ??= new CrowdLists(this.#connection, this.#controls);
    if (!this.#open) return null;
    const absent = { Links: this.#rowsWithLinks.length === 0, Crowd: !this.#crowd };
    const names = Object.keys(this.#tabs).filter((name) => !absent[name]);
    const tab = (name) =>
      h(
        "button",
        { role: "tab", "aria-selected": String(name === this.#open), onclick: () => this.toggle(name) },
        name === "Crowd" && this.doubtful ? `Crowd: ${this.doubtful}` : name,
      );
    const close = h("button.quiet", { onclick: () => this.toggle(null) }, "Close");
    return h(
      ".modal.side",
      h(
        "section.drawer",
        h("header", h(".tabs", names.map(tab)), close),
        h(".contents", { key: this.#open }, this.#tabs[this.#open](view, spare)),
      ),
    );
  }

  #line(title, detail, ...rest) {
    const { view } = this.#connection;
    return h("li", h("div", sentence("b", title, view), sentence("small", detail, view)), rest);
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

  #history({ crew }) {
    const finish = ({ text, source, uncertainty_ms }) =>
      this.#line(text, `${source}, ±${uncertainty_ms.toFixed(0)} ms`);
    const step = ({ label, sender }) => this.#line(label, sender);
    return [
      userText("p.help.corrections", crew.corrections),
      crew.race.length > 0 && [h("h3", "Buzz order"), h("ul.lines", crew.race.map(finish))],
      h("h3", crew.history.length ? "History, newest first" : "Nothing has happened yet"),
      h("ul.lines", crew.history.map(step)),
      crew.changes.length > 0 && [h("h3", "Changes that Undo leaves"), h("ul.lines", crew.changes.map(step))],
    ];
  }

  #rundown({ crew }) {
    const segment = ({ title, state, minutes, part }) =>
      this.#line(part ? `– ${title}` : title, minutes && `${minutes} min planned`, tag(...SEGMENTS[state]));
    return h("ul.lines", crew.rundown.map(segment));
  }

  // One at a time, so that a player who scans theirs sees nobody else's.
  #links() {
    const show = (label) => {
      this.#linkShown = label;
      this.#controls.settle();
    };
    const shown = this.#rowsWithLinks.find(({ label }) => label === this.#linkShown);
    if (shown) {
      const { pathname, host } = new URL(shown.link);
      return h(
        ".join-link",
        userText("h2", shown.label),
        // The host is in the address so that a change of network fetches a new code.
        h("img", { key: shown.link, src: `${pathname}/qr.svg?${host}`, alt: "QR code" }),
        h("p.address", shown.link),
        h("small", shown.detail),
        h(
          ".buttons",
          this.#controls.guarded("button", {}, () => show(null), "All players"),
          shown.actions.map((action) => this.#controls.button(action)),
        ),
      );
    }
    const row = ({ label, detail, health }) => {
      const button = this.#controls.guarded("button", { key: label }, () => show(label), "Show link");
      return this.#line(label, detail, health === "lost" && tag(...HEALTH.lost), button);
    };
    return [h("p.help", "Show each link only to its player."), h("ul.lines", this.#rowsWithLinks.map(row))];
  }

  #section({ title, rows, actions, objections, help }) {
    const row = ({ label, detail, health, actions }) =>
      this.#line(label, detail, health && tag(...HEALTH[health]), this.#buttons(actions, ".buttons"));
    return [
      h("h3", title),
      objections.map((text) => userText("p.objection", text)),
      h("ul.lines", rows.map(row)),
      this.#buttons(actions),
      !objections.includes(help) && userText("p.help", help),
    ];
  }
}
