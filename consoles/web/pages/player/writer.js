// A secret answer, typed or written with a finger.

import { h } from "../shared/dom.js";
import { card } from "../shared/panels.js";
import { ink, letter, userText } from "../shared/text.js";
import { Draft } from "./draft.js";

const [WIDTH, HEIGHT] = [1000, 400];
const MIN_STROKE_STEP = 5;
const MAX_INK_CHARACTERS = 15000;

export class Writer {
  #connection;
  #controls;
  #draft;
  #tab = null;
  #pen = null;

  // The token names the question.
  static subject(_view, action) {
    return action.token;
  }

  constructor(id, connection, controls) {
    this.id = id;
    this.#connection = connection;
    this.#controls = controls;
    this.#draft = new Draft(id, connection, controls);
  }

  draw({ stage }, action, answer) {
    const draft = this.#draft;
    draft.review(action, answer);
    this.#tab ??= draft.kind;
    const tab = (kind, name) =>
      h("button", { role: "tab", "aria-selected": kind === this.#tab, onclick: () => this.#switchTo(kind) }, name);
    return h(
      ".writer",
      stage.card && card(stage.card, this.#tab === "ink"),
      h(
        ".answer-area",
        h(
          "header",
          h(".tabs", tab("text", "Type"), tab("ink", "Draw")),
          h("p.progress", { class: { saved: draft.saved } }, this.#progress()),
        ),
        this.#tab === "ink"
          ? this.#pad()
          : [this.#choices(stage.card?.choices ?? []), this.#field(action.inputs[0], stage.prompt)],
        userText("p.advice", "What is here when time ends is your answer."),
      ),
    );
  }

  #progress() {
    const draft = this.#draft;
    if (!draft.saved) return this.#connection.live ? "Sending…" : "Not sent";
    if (!draft[draft.kind]) return "";
    if (draft.kind === this.#tab) return "✓ Saved";
    return draft.kind === "ink" ? "Your drawing stands" : "Your typing stands";
  }

  // A look at the other, empty, tab must not wipe an answer.
  #switchTo(kind) {
    this.#tab = kind;
    if (this.#draft[kind] && this.#connection.live) this.#draft.change(kind, this.#draft[kind]);
    this.#controls.redraw();
  }

  #choices(choices) {
    const button = (text, index) =>
      h(
        "button",
        {
          "aria-pressed": text === this.#draft.text,
          disabled: !this.#connection.live,
          onclick: () => this.#draft.change("text", text),
        },
        h("b", letter(index)),
        userText("span", text),
      );
    return choices.length > 0 && h(".picks", choices.map(button));
  }

  #field(input, prompt) {
    return h("textarea", {
      value: this.#draft.text,
      placeholder: prompt || input.label,
      "aria-label": input.label,
      maxlength: input.high,
      rows: 2,
      dir: "auto",
      enterkeyhint: "done",
      // A phone's suggestions would spell the answer for the player.
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      // Disabling it would close the keyboard, and cost seconds when the connection returns.
      readonly: !this.#connection.live,
      oninput: ({ target }) => this.#draft.change("text", target.value),
      onkeydown: ({ key, isComposing, target }) => key === "Enter" && !isComposing && target.blur(),
    });
  }

  #pad() {
    const path = this.#draft.ink;
    const lift = ({ pointerId }) => {
      if (pointerId === this.#pen?.id) this.#pen = null;
    };
    const erase = (label, rest) =>
      h(
        "button",
        { disabled: !(path && this.#connection.live), onclick: () => this.#draft.change("ink", rest) },
        label,
      );
    return [
      h(
        ".pad",
        {
          onpointerdown: (event) => this.#touch(event),
          onpointermove: (event) => this.#move(event),
          onpointerup: lift,
          onpointercancel: lift,
        },
        ink(path),
        !path && h("span", "Write with a finger"),
      ),
      h(".buttons", erase("Undo stroke", path.slice(0, path.lastIndexOf("M"))), erase("Clear", "")),
    ];
  }

  #touch(event) {
    if (this.#pen || !this.#connection.live) return;
    if (this.#draft.ink.length > MAX_INK_CHARACTERS)
      return this.#controls.showRefusal("The pad is full. Undo a stroke, or clear it.");
    event.currentTarget.setPointerCapture(event.pointerId);
    const [x, y] = point(event);
    this.#pen = { id: event.pointerId, x, y };
    // A line to itself, so that a dot shows.
    this.#draft.change("ink", `${this.#draft.ink}M${x} ${y}L${x} ${y}`);
  }

  #move(event) {
    const pen = this.#pen;
    if (event.pointerId !== pen?.id || !this.#connection.live || this.#draft.ink.length > MAX_INK_CHARACTERS) return;
    const [x, y] = point(event);
    if (Math.hypot(x - pen.x, y - pen.y) < MIN_STROKE_STEP) return;
    Object.assign(pen, { x, y });
    this.#draft.change("ink", `${this.#draft.ink}L${x} ${y}`);
  }
}

function point({ currentTarget, clientX, clientY }) {
  const box = currentTarget.getBoundingClientRect();
  const scale = (share, size) => Math.round(Math.min(1, Math.max(0, share)) * size);
  return [scale((clientX - box.left) / box.width, WIDTH), scale((clientY - box.top) / box.height, HEIGHT)];
}
