// Turns actions into buttons and taps into commands, and guards against a tap that was meant for something else.

import { h } from "./dom.js";
import { board } from "./panels.js";
import { Sheet } from "./sheet.js";
import { said } from "./text.js";

const SETTLE_MS = 350;
const REFUSAL_MS = 5000;

const sameAction = (one, other) =>
  one.words.join("\n") === other.words.join("\n") && one.inputs.length === other.inputs.length;

export class Controls {
  #link;
  #sheet = null;
  #sending = false;
  #settling = null;
  #refusal = "";
  #forgetting = null;
  #layout = "";

  constructor(link, redraw) {
    this.#link = link;
    this.redraw = redraw;
  }

  get #busy() {
    return this.#sending || this.#settling !== null;
  }

  // Before each drawing. When the show itself moves the buttons, a finger may already be on its way.
  review() {
    const { view, sections } = this.#link;
    const main = view.actions.filter(({ group }) => group === "main");
    const layout = JSON.stringify(main.map(({ words, token }) => [words, token]));
    if (layout !== this.#layout && !this.#sheet) this.#pause();
    this.#layout = layout;
    if (this.#sheet) {
      const around = sections.flatMap((section) => [section, ...section.rows]);
      const offered = [view, ...around].flatMap(({ actions }) => actions);
      const action = offered.find((each) => sameAction(each, this.#sheet.action) && !each.disabled);
      if (action) this.#sheet.action = action;
      else {
        this.#sheet = null;
        this.#pause();
      }
    }
  }

  // The second half of a double tap would land on whatever took the first one's place.
  settle() {
    this.#pause();
    this.redraw();
    // A phone opens its keyboard only for a field that is focused during the tap.
    document.querySelector("[data-focus]")?.focus();
  }

  guarded(selector, properties, onTap, content) {
    const onclick = () => !this.#busy && onTap();
    const disabled = properties.disabled || !this.#link.live;
    return h(selector, { ...properties, disabled, "aria-disabled": this.#busy, onclick }, content);
  }

  button(action, selector = "button", before = () => {}) {
    const properties = {
      // A button whose meaning changes under a finger is a new one, and that tap is lost with the old.
      key: `${action.words} ${action.token}`,
      class: { primary: action.primary, [action.tone]: true },
      disabled: action.disabled !== "",
      title: action.disabled || undefined,
    };
    const onTap = () => {
      before();
      this.begin(action);
    };
    return this.guarded(selector, properties, onTap, said("span", action.label));
  }

  board(panel, action) {
    const button = ({ name }, content) => {
      const properties = { key: `${name} ${action.token}`, "data-cell": name };
      return this.guarded("button.cell.open", properties, () => this.begin(action, name.split(" ")), content);
    };
    return board(panel, action && button);
  }

  // For a keyboard or a presenter's clicker. A key that several players' actions share means none of them.
  listenForKeys() {
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#sheet) this.closeSheet();
      if (this.#sheet || !this.#link.live) return;
      const name = event.key === " " ? "Space" : event.key.toUpperCase();
      const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
      const actions = this.#link.view.actions.filter((action) => action.key === key && !action.disabled);
      // Space would also press whichever button was tapped last.
      if (actions.length || name === "Space") event.preventDefault();
      if (actions.length === 1 && !event.repeat && !this.#busy) this.begin(actions[0]);
    });
  }

  // `first` is the words of the first input, if the tap has given them already.
  begin(action, first = null) {
    this.#sheet = new Sheet(action, this);
    this.#sheet.advance();
    if (first) this.#sheet.advance(first);
  }

  closeSheet() {
    this.#sheet = null;
    this.settle();
  }

  // Resolves to whether it was carried out.
  async send(action, words) {
    this.#sending = true;
    const replied = this.#link.submit([...action.words, ...words], action.token);
    this.closeSheet();
    const { refusal } = await replied;
    this.#sending = false;
    this.tell(refusal);
    return !refusal;
  }

  tell(refusal) {
    this.#refusal = refusal;
    clearTimeout(this.#forgetting);
    if (refusal) this.#forgetting = setTimeout(() => this.tell(""), REFUSAL_MS);
    this.redraw();
  }

  drawSheet() {
    return this.#sheet?.draw(this.#link.view);
  }

  drawRefusal() {
    return this.#refusal && h(".toast", { role: "alert", dir: "auto" }, this.#refusal);
  }

  #pause() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = null;
      this.redraw();
    }, SETTLE_MS);
  }
}
