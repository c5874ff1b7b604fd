// Asks for an action's inputs, one at a time, and once more before anything dangerous.

import { h } from "./dom.js";
import { isLegal, keypad } from "./keypad.js";
import { userText } from "./text.js";

const MAX_NUMBER_BUTTONS = 6;

export class InputDialog {
  words = [];
  #step = -1;
  #typed = "";
  #warning = "";
  #controls;

  constructor(action, controls) {
    this.action = action;
    this.#controls = controls;
    if (action.tone === "danger") this.#warning = `Are you sure? This gives “${action.words.join(" ")}”.`;
  }

  // What is in the field or on the number pad.
  get typed() {
    return this.#typed;
  }

  // Takes the words of one input. After the last, and any confirmation, the command goes.
  advance(words = [], warning = "") {
    this.words.push(...words);
    this.#warning = warning || this.#warning;
    this.#step += 1;
    this.#typed = this.action.inputs[this.#step]?.value ?? "";
    if (this.#step >= this.action.inputs.length && !this.#warning) this.#finish();
    else this.#controls.settle();
  }

  draw(view) {
    const input = this.action.inputs[this.#step];
    const cancel = () => this.#controls.closeDialog();
    return h(
      ".modal",
      h(
        "section.dialog",
        { role: "dialog", class: { typing: input?.kind === "text" } },
        h("header", userText("h2", this.action.label), this.#button("button.quiet", "Cancel", cancel)),
        input ? [userText("h3", input.label), this.#input(input, view)] : this.#confirmation(),
        input?.optional && input.kind !== "text" && this.#button("button", "Skip", () => this.advance()),
      ),
    );
  }

  #finish() {
    this.#controls.send(this.action, this.words);
  }

  #button(selector, content, onTap, disabled = false) {
    return this.#controls.guarded(selector, { disabled }, onTap, content);
  }

  #confirmation() {
    return [
      userText("p.warning", this.#warning),
      this.#button("button.wrong.big", this.action.label, () => this.#finish()),
    ];
  }

  #input(input, view) {
    if (input.kind === "text") return this.#text(input);
    if (input.kind === "number" && input.high - input.low >= MAX_NUMBER_BUTTONS) return this.#number(input);
    const option = ({ words, label, detail }) =>
      this.#button("button", [userText("span", label), userText("small", detail)], () => this.advance(words, detail));
    return h(".options", choicesOf(input, view).map(option));
  }

  #number(input) {
    const type = (typed) => {
      this.#typed = typed;
      this.#controls.redraw();
    };
    const done = () => this.advance([this.#typed]);
    return [
      keypad(input, this.#typed, type),
      this.#button("button.primary.big", "Enter", done, !isLegal(input, this.#typed)),
    ];
  }

  #text(input) {
    const ready = () => input.optional || this.#typed.trim() !== "";
    const done = () => ready() && this.advance(this.#typed.trim() ? [this.#typed] : []);
    const field = h("input", {
      key: this.#step,
      value: this.#typed,
      maxlength: input.high || undefined,
      dir: "auto",
      autocomplete: "off",
      "aria-label": input.label,
      "data-focus": true,
      oninput: ({ target }) => {
        this.#typed = target.value;
        this.#controls.redraw();
      },
      onkeydown: ({ key, isComposing }) => key === "Enter" && !isComposing && done(),
    });
    return [field, this.#button("button.primary.big", "Enter", done, !ready())];
  }
}

function choicesOf({ kind, low, high, choices }, view) {
  if (kind === "choice") return choices;
  if (kind === "number") {
    return Array.from({ length: high - low + 1 }, (_, index) => String(low + index)).map((label) => ({
      words: [label],
      label,
    }));
  }
  return (view.stage.board?.groups ?? []).flatMap(({ title, cells }) =>
    cells
      .filter(({ state }) => state === "open")
      .map(({ name, label }) => ({ words: name.split(" "), label: `${title}: ${label}` })),
  );
}
