// An answer in the making. Every change goes to the controller, so what is there when time ends counts.

import { memory, remember } from "../connection/memory.js";

const PAUSE_MS = { text: 80, ink: 250 };
const MAX_KNOWN_VERSIONS = 40;
const FINGERPRINT_CHARACTERS = 60;
const OTHER_KIND = { text: "ink", ink: "text" };
const TOO_LATE = "Writing time ended before your last change was sent.";

const tidy = (text) => text.trim().split(/\s+/).join(" ");
const fingerprint = (content) => `${content.length} ${content.slice(-FINGERPRINT_CHARACTERS)}`;

// Once its question has closed, a change that was never saved must not be sent by itself, should an undo reopen it.
export function closeDraftUnless(id) {
  const { draft } = memory;
  if (!draft?.unsent || draft.id === id) return;
  remember({ draft: { ...draft, unsent: false, missed: { kind: draft.kind, content: draft[draft.kind] } } });
}

export class Draft {
  text = "";
  ink = "";
  // Which of the two is the answer. The other is kept, and is the answer again if this one is emptied.
  kind = "text";
  // A change that was not saved, and that its writer may still choose: `{ kind, content }`.
  missed = null;
  #id;
  #connection;
  #controls;
  #action = null;
  #unsent = false;
  #sending = false;
  #closed = false;
  // The controller's copy in the last view, or null if there has been a gap since.
  #stored = null;
  // Fingerprints of the versions that this phone has sent or seen.
  #known = [];
  #epoch = null;

  constructor(id, connection, controls) {
    this.#id = id;
    this.#connection = connection;
    this.#controls = controls;
    if (memory.draft?.id === id) {
      ({ text: this.text, ink: this.ink, kind: this.kind, missed: this.missed } = memory.draft);
      ({ unsent: this.#unsent, known: this.#known = [], epoch: this.#epoch } = memory.draft);
    }
  }

  get saved() {
    return !(this.#unsent || this.#sending);
  }

  // Follows each view. The controller's copy wins unless this one is newer: the crew may write for a player.
  review(view, action, answer) {
    this.#action = action;
    if (!this.#connection.live) {
      this.#stored = null;
      return;
    }
    const stored = answer?.ink || action.inputs[0].value;
    if (stored !== this.#stored || view.epoch !== this.#epoch) {
      if (stored !== tidy(this[this.kind])) this.#reconcile(answer?.ink ? "ink" : "text", stored, view.epoch);
      if (this.missed && tidy(this.missed.content) === stored) this.missed = null;
      this.#stored = stored;
      this.#epoch = view.epoch;
      this.#note(stored);
      if (this.missed && !stored && this.saved) this.#takeMissed();
      this.#remember();
    }
    this.#send();
  }

  change(kind, content) {
    this[kind] = content;
    this.kind = content.trim() || !this[OTHER_KIND[kind]] ? kind : OTHER_KIND[kind];
    this.missed = null;
    this.#unsent = true;
    this.#remember();
    this.#controls.redraw();
  }

  useMissed() {
    this.change(this.missed.kind, this.missed.content);
  }

  close() {
    this.#closed = true;
    // It is closed during a drawing, which must end before the next begins.
    if (this.#unsent) queueMicrotask(() => this.#sayTooLate());
  }

  // The controller's copy has changed, and is not what the phone shows.
  #reconcile(kind, stored, epoch) {
    const older = this.#known.includes(fingerprint(stored));
    // A standby may lack the last changes that the primary saved.
    if (older && epoch !== this.#epoch && !this.missed) this.#unsent = true;
    const writtenByTheCrew = this.#stored === null && !older;
    if (this.#unsent && writtenByTheCrew) {
      this.missed = { kind: this.kind, content: this[this.kind] };
      this.#unsent = false;
    }
    if (this.saved) {
      this.kind = kind;
      this[kind] = stored;
    }
  }

  // With the text, so that the player can show the crew what was meant.
  #sayTooLate() {
    this.#controls.showRefusal(this.kind === "text" && this.text ? `${TOO_LATE} You had: “${this.text}”` : TOO_LATE);
  }

  #takeMissed() {
    this.kind = this.missed.kind;
    this[this.kind] = this.missed.content;
    this.missed = null;
    this.#unsent = true;
  }

  #note(content) {
    this.#known = [...new Set([...this.#known, fingerprint(content)])].slice(-MAX_KNOWN_VERSIONS);
  }

  #remember() {
    const { text, ink, kind, missed } = this;
    const [id, known, epoch] = [this.#id, this.#known, this.#epoch];
    remember({ draft: { id, text, ink, kind, missed, unsent: !this.saved, known, epoch } });
  }

  async #send() {
    if (!this.#unsent || this.#sending) return;
    const { words, token } = this.#action;
    const [verb, content] = [this.kind === "ink" ? "draw" : words[0], this[this.kind]];
    this.#unsent = false;
    this.#sending = true;
    this.#note(tidy(content));
    this.#remember();
    const [reply] = await Promise.all([
      this.#connection.submit([verb, ...words.slice(1), content], token),
      new Promise((resolve) => setTimeout(resolve, PAUSE_MS[this.kind])),
    ]);
    this.#sending = false;
    // It is tried again for as long as the question is open, and so is never left looking saved.
    if (reply.refusal) this.#unsent = true;
    if (this.#closed) return this.#unsent && this.#sayTooLate();
    this.#remember();
    if (reply.refusal && !reply.lost) this.#controls.showRefusal(reply.refusal);
    else this.#controls.redraw();
  }
}
