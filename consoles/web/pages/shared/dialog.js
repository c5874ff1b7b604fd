// A form: it asks for an action's inputs, one at a time, and once more before anything dangerous.
// It keeps the action as it was when the form opened, so what is sent is what the form showed.

import { h } from "./dom.js";
import { afterKey, isLegal, keypad } from "./keypad.js";
import { userText } from "./text.js";

const MAX_NUMBER_BUTTONS = 6;
const GONE = "The show has moved on, and this is not possible now. Nothing was changed.";
const STALE = "The show has changed since you opened this, so it cannot be sent. Nothing was changed.";

const usesKeypad = (input) => input?.kind === "number" && input.high - input.low >= MAX_NUMBER_BUTTONS;

export class InputDialog {
  // The action as it is offered now, if it still is.
  offered;
  #answers = [];
  #drafts = new Map();
  #refusal = "";
  #sending = false;
  #controls;
  // A confirmation appears in the other half of the screen from the tap that led to it.
  #confirmsLow;

  constructor(action, controls) {
    this.action = this.offered = action;
    this.#controls = controls;
    this.#confirmsLow = controls.tappedHigh;
  }

  get hasDraft() {
    return this.#drafts.size > 0;
  }

  // Why it cannot be sent. While it is being sent, the change may be its own.
  get obstacle() {
    if (this.#sending) return "";
    if (!this.offered) return GONE;
    return this.offered.disabled || (this.offered.token === this.action.token ? "" : STALE);
  }

  // The present input, with the choices and the starting text that follow from the answers so far.
  get #input() {
    const { inputs } = this.action;
    const position = this.#answers.length;
    const input = inputs[position];
    const [first, second] = [this.#answers[position - 2], this.#answers[position - 1]];
    if (input && second?.leads_to) return { ...input, choices: second.leads_to.map((each) => input.choices[each]) };
    if (input && first?.values?.length)
      return { ...input, value: first.values[inputs[position - 1].choices.indexOf(second)], canBeCleared: true };
    return input;
  }

  // What is in the field or on the number pad.
  get typed() {
    const renamed = this.action.words[0] === "rename" && this.#answers[0]?.label;
    return this.#drafts.get(this.#answers.length) ?? (renamed || this.#input?.value || "");
  }

  get #questions() {
    const { tone, confirm, label } = this.action;
    return [...this.#answers.map(({ detail }) => detail), tone === "danger" && (confirm || `${label}?`)].filter(
      Boolean,
    );
  }

  get #canSend() {
    return !(this.#sending || this.obstacle);
  }

  // Takes `{ words, label, detail }` for the present input. After the last, and any confirmation, the command goes.
  answer(given) {
    this.#answers.push(given);
    // What was typed next was about the choice that this one replaces.
    if (this.#answers[0].values?.length && this.#input) this.#drafts.delete(this.#answers.length);
    this.#confirmsLow = this.#controls.tappedHigh;
    this.#refusal = "";
    if (this.#input || this.#questions.length) this.#controls.settle();
    else this.#send(this.#answers.splice(-1));
  }

  // Whether the key meant something here.
  takeKey({ key, target, repeat, isComposing }) {
    const input = this.#input;
    if (key === "Enter") {
      if (isComposing || target.matches(".dialog button:not(.keys *)")) return false;
      if (!repeat && input) this.#enter();
      else if (!repeat && !this.#controls.busy && this.#canSend) this.#send();
      return true;
    }
    if (usesKeypad(input)) {
      const typed = afterKey(input, this.typed, key, !this.#drafts.has(this.#answers.length));
      if (typed !== null) this.#type(typed);
      return typed !== null;
    }
    if (input?.kind !== "number" || !isLegal(input, key) || repeat || !this.#canSend) return false;
    this.answer({ words: [key], label: key });
    return true;
  }

  draw(view) {
    const input = this.#input;
    const typing = input?.kind === "text";
    const given = ({ label }, index) =>
      label && h("li", userText("small", this.action.inputs[index].label), userText("b", label));
    return h(
      ".modal",
      { class: { low: !input && this.#confirmsLow } },
      h(
        "section.dialog",
        { role: "dialog", tabindex: -1, "data-focus": !typing, class: { typing } },
        h(
          "header",
          userText("h2", this.action.label),
          this.#answers.length > 0 && this.#button("button.quiet", "Back", () => this.#goBack(1), this.#sending),
          this.#button("button.quiet", "Cancel", () => this.#controls.closeDialog()),
        ),
        this.#answers.length > 0 && h("ul.given", this.#answers.map(given)),
        input ? [userText("h3", input.label), this.#field(input, view)] : this.#confirmation(),
        input?.optional && !typing && this.#step("button", "Skip", () => this.answer({ words: [] })),
        this.#problem(),
      ),
    );
  }

  // `last` is not among the answers, so that after a refusal the form is still at that input.
  async #send(last = []) {
    const words = [...this.#answers, ...last].flatMap((each) => each.words);
    this.#sending = true;
    this.#refusal = await this.#controls.submit(this.action, words);
    this.#sending = false;
    if (this.#refusal) this.#controls.settle();
    else this.#controls.closeDialog(this);
  }

  #goBack(steps) {
    this.#answers.length -= steps;
    this.#refusal = "";
    this.#controls.settle();
  }

  #problem() {
    const text = this.obstacle || this.#refusal;
    const startAgain = () => {
      this.action = this.offered;
      this.#goBack(this.#answers.length);
    };
    return (
      text &&
      h(
        ".problem",
        h("p", { role: "alert", dir: "auto" }, text),
        text === STALE && this.#button("button", "Start again", startAgain),
      )
    );
  }

  #button(selector, content, onTap, disabled = false) {
    return this.#controls.guarded(selector, { disabled }, onTap, content);
  }

  #step(selector, content, onTap, ready = true) {
    return this.#button(selector, content, onTap, !(ready && this.#canSend));
  }

  #confirmation() {
    return [
      this.#questions.map((question) => userText("p.warning", question)),
      this.#step("button.wrong.big", userText("span", this.action.label), () => this.#send()),
    ];
  }

  #field(input, view) {
    const enter = this.#step("button.primary.big", "Enter", () => this.#enter(), this.#isFilled(input));
    if (input.kind === "text") return [this.#textField(input), enter];
    if (usesKeypad(input)) {
      const untouched = !this.#drafts.has(this.#answers.length);
      return [keypad(input, this.typed, (typed) => this.#type(typed), untouched), enter];
    }
    const option = (choice) =>
      this.#step("button", [userText("span", choice.label), userText("small", choice.detail)], () =>
        this.answer(choice),
      );
    return h(".options", { class: { questions: input.secret } }, choicesOf(input, view).map(option));
  }

  #textField({ high, label, optional, secret, masked }) {
    return h(secret ? "textarea" : "input", {
      key: this.#answers.length,
      type: masked ? "password" : undefined,
      value: this.typed,
      maxlength: high || undefined,
      placeholder: optional && "Optional",
      dir: "auto",
      autocomplete: "off",
      "aria-label": label,
      "data-focus": true,
      oninput: ({ target }) => this.#type(target.value),
    });
  }

  #type(typed) {
    this.#drafts.set(this.#answers.length, typed);
    this.#controls.redraw();
  }

  #isFilled(input) {
    if (input.kind === "text") return input.optional || input.canBeCleared || this.typed.trim() !== "";
    return usesKeypad(input) && isLegal(input, this.typed);
  }

  #enter() {
    const typed = this.typed.trim();
    if (this.#isFilled(this.#input) && this.#canSend) this.answer({ words: typed ? [typed] : [], label: typed });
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
