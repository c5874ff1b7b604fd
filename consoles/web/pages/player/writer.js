// A secret answer, typed or written with a finger.

import { memory, remember } from "../connection/memory.js";
import { h } from "../shared/dom.js";
import { card } from "../shared/panels.js";
import { letter, userText } from "../shared/text.js";
import { Draft } from "./draft.js";
import { InkPad } from "./ink_pad.js";
import { own } from "./outcome.js";

const IDLE_MS = 4000;

export class Writer {
  #connection;
  #controls;
  #draft;
  #pad;
  #tab = null;
  #picture = null;
  #lastUsed = Number.NEGATIVE_INFINITY;
  #refocus;

  // The token names the question.
  static subject(_view, action) {
    return action.token;
  }

  constructor(id, connection, controls) {
    this.id = id;
    this.#connection = connection;
    this.#controls = controls;
    this.#draft = new Draft(id, connection, controls);
    this.#pad = new InkPad(this.#draft, controls);
    this.#refocus = memory.focused === id;
  }

  get inUse() {
    return performance.now() - this.#lastUsed < IDLE_MS;
  }

  draw(view, action) {
    const [draft, { stage }] = [this.#draft, view];
    draft.review(view, action, own(view, stage.answers));
    this.#tab ??= draft.kind;
    const use = () => {
      this.#lastUsed = performance.now();
    };
    // Somebody with the keyboard open is waiting for an outage to end, and not idle.
    if (!this.#connection.live && document.activeElement.matches("textarea")) use();
    const tab = (kind, name) =>
      h("button", { role: "tab", "aria-selected": kind === this.#tab, onclick: () => this.#switchTo(kind) }, name);
    return h(
      ".writer",
      { oninput: use, onpointerdown: use, onpointermove: use },
      h(".question-box.fitted", stage.card && card(this.#withPicture(stage.card), this.#tab === "ink")),
      h(
        ".answer-area",
        h(
          "header",
          h(".tabs", tab("text", "Type"), tab("ink", "Draw")),
          h("p.progress", { class: { saved: draft.saved } }, this.#progress()),
        ),
        this.#tab === "ink"
          ? this.#pad.draw()
          : [this.#choices(stage.card?.choices ?? []), this.#field(action.inputs[0], stage.prompt)],
        this.#missed() ?? h("p.advice", "What is here when time ends is your answer."),
      ),
    );
  }

  afterDrawing() {
    const field = this.#refocus && document.querySelector(".writer textarea");
    this.#refocus = false;
    if (field) {
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
  }

  close() {
    this.#draft.close();
    remember({ focused: null });
  }

  // Until the page has moved to the standby, it cannot load the standby's address for the picture.
  #withPicture(asked) {
    if (this.#connection.host === location.host) this.#picture = asked.media;
    return { ...asked, media: this.#picture };
  }

  #progress() {
    const draft = this.#draft;
    if (!draft.saved) return this.#connection.live ? "Sending…" : "Not sent";
    if (!draft[draft.kind]) return "";
    if (draft.kind === this.#tab) return "✓ Saved";
    return draft.kind === "ink" ? "Your drawing counts" : "Your typing counts";
  }

  #missed() {
    const { missed } = this.#draft;
    if (!missed?.content) return null;
    const onclick = () => {
      this.#tab = missed.kind;
      this.#draft.useMissed();
    };
    return h(
      ".missed",
      h("p", h("small", "Not sent in time"), userText("span", missed.kind === "ink" ? "A drawing" : missed.content)),
      h("button", { disabled: !this.#connection.live, onclick }, "Use this"),
    );
  }

  // A look at the other, empty, tab must not wipe an answer.
  #switchTo(kind) {
    const draft = this.#draft;
    this.#tab = kind;
    if (kind !== draft.kind && draft[kind]) draft.change(kind, draft[kind]);
    this.#controls.redraw();
  }

  #choices(choices) {
    const button = (text, index) =>
      h(
        "button",
        {
          "aria-pressed": text === this.#draft.text,
          onclick: () => this.#draft.change("text", text),
        },
        h("b", { dir: "ltr" }, letter(index)),
        h("span", text),
      );
    return choices.length > 0 && h(".picks", { dir: "auto" }, choices.map(button));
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
      // It takes letters during an outage too, which on a slow phone may be too short to be seen.
      oninput: ({ target }) => this.#draft.change("text", target.value),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        event.target.blur();
      },
      onfocus: () => remember({ focused: this.id }),
      // A page that is being left blurs its field too, but leaves it as the active element.
      onblur: ({ target }) => target !== document.activeElement && remember({ focused: null }),
    });
  }
}
