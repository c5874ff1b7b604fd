// Turns actions into buttons and taps into commands, and guards against a tap that was meant for something else.

import { InputDialog } from "./dialog.js";
import { h } from "./dom.js";
import { board } from "./panels.js";
import { userText } from "./text.js";

const SETTLE_MS = 350;
const REFUSAL_MS = 5000;

const sameAction = (one, other) =>
  one.words.join("\n") === other.words.join("\n") && one.inputs.length === other.inputs.length;

export class Controls {
  #connection;
  #dialog = null;
  #sending = false;
  #settling = null;
  #refusal = "";
  #refusalTimer = null;
  #layout = "";

  constructor(connection, redraw) {
    this.#connection = connection;
    this.redraw = redraw;
  }

  // The open form, if any.
  get dialog() {
    return this.#dialog;
  }

  get #busy() {
    return this.#sending || this.#settling !== null;
  }

  // Follows the latest view, before each drawing. It pauses taps if the buttons have moved under a finger.
  review() {
    const { view, sections } = this.#connection;
    const main = view.actions.filter(({ group }) => group === "main");
    const layout = JSON.stringify(main.map(({ words, token }) => [words, token]));
    if (layout !== this.#layout && !this.#dialog) this.#pause();
    this.#layout = layout;
    if (this.#dialog) {
      const around = sections.flatMap((section) => [section, ...section.rows]);
      const offered = [view, ...around].flatMap(({ actions }) => actions);
      const action = offered.find((each) => sameAction(each, this.#dialog.action) && !each.disabled);
      if (action) this.#dialog.action = action;
      else {
        this.#dialog = null;
        this.#pause();
      }
    }
  }

  // Redraws and pauses taps, or the second half of a double tap would land on whatever took the first one's place.
  settle() {
    this.#pause();
    this.redraw();
    // A phone opens its keyboard only for a field that is focused during the tap.
    document.querySelector("[data-focus]")?.focus();
  }

  guarded(selector, properties, onTap, content) {
    const onclick = () => !this.#busy && onTap();
    const disabled = properties.disabled || !this.#connection.live;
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
    return this.guarded(selector, properties, onTap, userText("span", action.label));
  }

  board(panel, action) {
    const button = ({ name }, content) => {
      const properties = { key: `${name} ${action.token}`, "data-cell": name };
      return this.guarded("button.cell.open", properties, () => this.begin(action, name.split(" ")), content);
    };
    return board(panel, action && button);
  }

  // Takes shortcuts from a keyboard or a presenter's clicker. A key that several actions share means none of them.
  listenForKeys() {
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#dialog) this.closeDialog();
      if (this.#dialog || !this.#connection.live) return;
      const name = event.key === " " ? "Space" : event.key.toUpperCase();
      const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
      const actions = this.#connection.view.actions.filter((action) => action.key === key && !action.disabled);
      // Space would also press whichever button was tapped last.
      if (actions.length || name === "Space") event.preventDefault();
      if (actions.length === 1 && !event.repeat && !this.#busy) this.begin(actions[0]);
    });
  }

  // `first` is the words of the first input, if the tap has given them already.
  begin(action, first = null) {
    this.#dialog = new InputDialog(action, this);
    this.#dialog.advance();
    if (first) this.#dialog.advance(first);
  }

  closeDialog() {
    this.#dialog = null;
    this.settle();
  }

  // Resolves to whether it was carried out.
  async send(action, words) {
    this.#sending = true;
    const replied = this.#connection.submit([...action.words, ...words], action.token);
    this.closeDialog();
    const { refusal } = await replied;
    this.#sending = false;
    this.showRefusal(refusal);
    return !refusal;
  }

  showRefusal(refusal) {
    this.#refusal = refusal;
    clearTimeout(this.#refusalTimer);
    if (refusal) this.#refusalTimer = setTimeout(() => this.showRefusal(""), REFUSAL_MS);
    this.redraw();
  }

  drawDialog() {
    return this.#dialog?.draw(this.#connection.view);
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
