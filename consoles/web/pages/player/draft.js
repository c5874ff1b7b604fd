// An answer in the making. Every change goes to the controller, so what is there when time ends counts.

import { memory, remember } from "../connection/memory.js";

const PAUSE_MS = { text: 80, ink: 250 };

const tidy = (text) => text.trim().split(/\s+/).join(" ");

export class Draft {
  text = "";
  ink = "";
  // Which of the two is the answer.
  kind = "text";
  #id;
  #connection;
  #controls;
  #action = null;
  #unsent = false;
  #sending = false;
  #stored = null;

  constructor(id, connection, controls) {
    this.#id = id;
    this.#connection = connection;
    this.#controls = controls;
    if (memory.draft?.id === id) {
      ({ text: this.text, ink: this.ink, kind: this.kind } = memory.draft);
      this.#unsent = true;
    }
  }

  get saved() {
    return !(this.#unsent || this.#sending);
  }

  // Follows each view. The controller's copy wins unless this one is newer: the crew may write for a player.
  review(action, answer) {
    this.#action = action;
    const kind = answer?.ink ? "ink" : "text";
    const stored = answer?.ink || action.inputs[0].value;
    if (this.saved && stored !== this.#stored && stored !== tidy(this[this.kind])) {
      this.kind = kind;
      this[kind] = stored;
    }
    this.#stored = stored;
    this.#send();
  }

  change(kind, content) {
    this.kind = kind;
    this[kind] = content;
    this.#unsent = true;
    remember({ draft: { id: this.#id, text: this.text, ink: this.ink, kind } });
    this.#controls.redraw();
  }

  async #send() {
    if (!this.#unsent || this.#sending || !this.#connection.live) return;
    const { words, token } = this.#action;
    const verb = this.kind === "ink" ? "draw" : words[0];
    this.#unsent = false;
    this.#sending = true;
    const [reply] = await Promise.all([
      this.#connection.submit([verb, ...words.slice(1), this[this.kind]], token),
      new Promise((resolve) => setTimeout(resolve, PAUSE_MS[this.kind])),
    ]);
    this.#sending = false;
    // It is tried again for as long as the question is open, and so is never left looking saved.
    if (reply.refusal) this.#unsent = true;
    if (!this.#unsent && memory.draft?.id === this.#id) remember({ draft: null });
    if (reply.refusal && !reply.lost) this.#controls.showRefusal(reply.refusal);
    else this.#controls.redraw();
  }
}
