// Turns actions into buttons and taps into commands, and guards against a tap that was meant for something else.

import { InputDialog } from "./dialog.js";
import { h } from "./dom.js";
import { board } from "./panels.js";
import { sentence } from "./text.js";

const SETTLE_MS = 350;
// Longer, since a form's buttons lie over others.
const AFTER_FORM_MS = 800;
// A second operator's ruling may come this much after the first's, when it would fall on the next player.
const LATE_RULING_MS = 1750;
const REFUSAL_MS = 5000;

// The same for one action in every view.
export const actionId = ({ words, inputs }) => JSON.stringify([words, inputs.map(({ kind }) => kind)]);

const isRuling = ({ group, tone }) => group === "main" && (tone === "right" || tone === "wrong");

// Whom the main Right and Wrong are for, or nothing.
function awaitingRuling({ actions, stage }) {
  const ruling = actions.find(isRuling);
  return ruling && (ruling.words[1] ?? stage.scores.find(({ responding }) => responding)?.name);
}

export class Controls {
  // Whether the latest tap was in the upper half of the screen.
  tappedHigh = false;
  // The actions of the crowd's list that is open.
  listed = [];
  #connection;
  #dialog = null;
  #sending = false;
  #settling = null;
  #settlesAt = 0;
  #refusal = "";
  #refusalTimer = null;
  #layout = "";
  #awaited;
  #hasRuled = false;
  #rulingsFrom = 0;

  constructor(connection, redraw) {
    this.#connection = connection;
    this.redraw = redraw;
    document.addEventListener("keydown", (event) => this.#dialog && this.#keyInDialog(event));
  }

  // The open form, if any.
  get dialog() {
    return this.#dialog;
  }

  get busy() {
    return this.#sending || this.#settling !== null;
  }

  // Follows the latest view, before each drawing. It pauses taps if the main buttons have changed under a finger.
  review() {
    const { view, sections } = this.#connection;
    const main = view.actions.filter(({ group }) => group === "main");
    const layout = JSON.stringify(main.map(({ words, token }) => [words, token]));
    if (layout !== this.#layout) this.pauseTaps();
    this.#layout = layout;
    if (awaitingRuling(view) !== this.#awaited) {
      if (this.#awaited && !this.#hasRuled) this.#rulingsFrom = performance.now() + LATE_RULING_MS;
      this.#awaited = awaitingRuling(view);
      this.#hasRuled = false;
    }
    const dialog = this.#dialog;
    if (!dialog) return;
    const around = sections.flatMap((section) => [section, ...section.rows]);
    const offered = [view, ...around].flatMap(({ actions }) => actions).concat(this.listed);
    dialog.offered = offered.find((each) => actionId(each) === actionId(dialog.action));
    // A player with nothing to lose needs the screen for what comes next.
    if (dialog.obstacle && !view.crew && !dialog.hasDraft) {
      this.#dialog = null;
      this.#pause();
      this.#setRefusal(dialog.obstacle);
    }
  }

  // For a page that is about to move its buttons. Those of an open form stay where they are.
  pauseTaps() {
    if (!this.#dialog) this.#pause();
  }

  // Redraws and pauses taps, or the second half of a double tap would land on whatever took the first one's place.
  settle() {
    this.#pause();
    this.redraw();
    // A phone opens its keyboard only for a field that is focused during the tap.
    const field = document.querySelector("[data-focus]");
    field?.focus();
    if (!this.#dialog?.hasDraft) field?.select?.();
  }

  guarded(selector, properties, onTap, content) {
    const onclick = ({ clientY, detail }) => {
      this.tappedHigh = detail > 0 && clientY < innerHeight / 2;
      if (!this.busy) onTap();
    };
    const disabled = properties.disabled || !this.#connection.live;
    return h(selector, { ...properties, disabled, "aria-disabled": this.busy, onclick }, content);
  }

  // `content` stands in for the label, which then names the button for a screen reader.
  button(action, selector = "button", before = () => {}, content = null) {
    const properties = {
      // A button whose meaning changes under a finger is a new one, and that tap is lost with the old.
      key: `${action.words} ${action.token}`,
      class: { primary: action.primary, [action.tone]: true },
      disabled: action.disabled !== "" || this.#isTooSoon(action),
      title: action.disabled || undefined,
      "aria-label": content ? action.label : undefined,
      "data-verb": action.words[0],
    };
    const onTap = () => {
      before();
      this.begin(action);
    };
    return this.guarded(selector, properties, onTap, content ?? sentence("span", action.label, this.#connection.view));
  }

  board(panel, action) {
    const button = ({ name }, content) => {
      const properties = { key: `${name} ${action.token}`, "data-cell": name };
      return this.guarded("button.cell.open", properties, () => this.begin(action, name.split(" ")), content);
    };
    return board(panel, action && button);
  }

  // Takes shortcuts from a keyboard or a presenter's clicker. A key that several actions share means the primary one.
  listenForKeys() {
    document.addEventListener("keydown", (event) => {
      if (this.#dialog || event.defaultPrevented || !this.#connection.live) return;
      const name = event.key === " " ? "Space" : event.key.toUpperCase();
      const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
      const actions = this.#connection.view.actions.filter(
        (action) => action.key === key && !action.disabled && !this.#isTooSoon(action),
      );
      // Space would also press whichever button was tapped last.
      if (actions.length || name === "Space") event.preventDefault();
      const action = actions.length === 1 ? actions[0] : actions.find(({ primary }) => primary);
      if (action && !event.repeat && (!this.busy || action.words[0] === "hold")) this.begin(action);
    });
  }

  // `first` is the words of the first input, if the tap has given them already.
  begin(action, first = null) {
    if (action.inputs.length === (first ? 1 : 0) && action.tone !== "danger") {
      this.send(action, first ?? []);
      return;
    }
    this.#dialog = new InputDialog(action, this);
    if (first) this.#dialog.answer({ words: first, label: first.join(" ") });
    else this.settle();
  }

  closeDialog(dialog = this.#dialog) {
    if (dialog === this.#dialog) this.#dialog = null;
    this.#pause(AFTER_FORM_MS);
    this.redraw();
  }

  // Resolves to the refusal, which is empty if it was carried out.
  async submit(action, words) {
    this.#sending = true;
    this.#hasRuled ||= isRuling(action);
    const replied = this.#connection.submit([...action.words, ...words], action.token);
    this.#pause();
    this.redraw();
    const { refusal } = await replied;
    this.#sending = false;
    return refusal;
  }

  // Shows any refusal, and resolves to whether it was carried out.
  async send(action, words) {
    const refusal = await this.submit(action, words);
    this.showRefusal(refusal);
    return !refusal;
  }

  showRefusal(refusal) {
    this.#setRefusal(refusal);
    this.redraw();
  }

  drawDialog() {
    return this.#dialog?.draw(this.#connection.view);
  }

  drawRefusal() {
    return this.#refusal && h(".toast", { role: "alert", dir: "auto" }, this.#refusal);
  }

  #isTooSoon(action) {
    return isRuling(action) && performance.now() < this.#rulingsFrom;
  }

  #keyInDialog(event) {
    if (event.key === "Escape") this.closeDialog();
    else if (event.key === "Tab") moveFocus(event.shiftKey ? -1 : 1);
    else if (event.ctrlKey || event.metaKey || !this.#dialog.takeKey(event)) return;
    event.preventDefault();
  }

  #setRefusal(refusal) {
    this.#refusal = refusal;
    clearTimeout(this.#refusalTimer);
    if (refusal) this.#refusalTimer = setTimeout(() => this.showRefusal(""), REFUSAL_MS);
  }

  #pause(milliseconds = SETTLE_MS) {
    this.#settlesAt = Math.max(this.#settlesAt, performance.now() + milliseconds);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = null;
      this.redraw();
    }, this.#settlesAt - performance.now());
  }
}

// Keeps Tab inside the form, where it reaches the form's own buttons before Back and Cancel.
function moveFocus(step) {
  const within = (selector) => [...document.querySelectorAll(`.dialog ${selector}`)];
  const stops = [
    ...within(":is(input, textarea, button):enabled:not(header *, .keys *)"),
    ...within("header button:enabled"),
  ];
  const index = stops.indexOf(document.activeElement);
  stops.at(index < 0 ? Math.min(step, 0) : (index + step) % stops.length)?.focus();
}
