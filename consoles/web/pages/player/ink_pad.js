// The pad on which a draft is written with a finger.

import { h } from "../shared/dom.js";
import { ink } from "../shared/text.js";

const [WIDTH, HEIGHT] = [1000, 400];
const MIN_STROKE_STEP = 5;
const MAX_INK_CHARACTERS = 15000;

export class InkPad {
  #draft;
  #controls;
  #pen = null;

  constructor(draft, controls) {
    this.#draft = draft;
    this.#controls = controls;
  }

  draw() {
    const path = this.#draft.ink;
    const lift = ({ pointerId }) => {
      if (pointerId === this.#pen?.id) this.#pen = null;
    };
    const erase = (label, rest) =>
      h("button", { disabled: !path, onclick: () => this.#draft.change("ink", rest) }, label);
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
    if (this.#pen) return;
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
    if (event.pointerId !== pen?.id || this.#draft.ink.length > MAX_INK_CHARACTERS) return;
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
