// A private number, such as a wager. Only a number that was sent counts.

import { memory, remember } from "../connection/memory.js";
import { h } from "../shared/dom.js";
import { isLegal, keypad } from "../shared/keypad.js";
import { grouped, userText } from "../shared/text.js";
import { standings } from "./standings.js";

const MAX_RIVALS_IN_ONE_COLUMN = 5;

export class NumberEntry {
  #typed;
  #connection;
  #controls;

  // Not the token, which a restart or a takeover changes.
  static subject({ phase, stage }, action) {
    return [phase, stage.heading, stage.banner, action.words[0]];
  }

  constructor(id, connection, controls) {
    this.id = id;
    this.#connection = connection;
    this.#controls = controls;
    this.#typed = memory.number?.id === id ? memory.number.typed : "";
  }

  draw(view, action) {
    const { stage } = view;
    const rivals = stage.scores.filter(({ player, score }) => player !== view.player && score !== null);
    const [input] = action.inputs;
    const send = async () => {
      if (await this.#controls.send(action, [this.#typed])) this.#type("");
    };
    const properties = { disabled: !isLegal(input, this.#typed) };
    return h(
      "fieldset.entry",
      { disabled: !this.#connection.live },
      h(
        ".about",
        userText("small", stage.banner && [stage.banner.subtitle, stage.banner.title].filter(Boolean).join(" · ")),
        input.value
          ? h("h2.accepted", `✓ ${grouped(Number(input.value))} is in`)
          : userText("h2", stage.prompt || input.label),
      ),
      h(".rivals.fitted", { class: { paired: rivals.length > MAX_RIVALS_IN_ONE_COLUMN } }, standings(view, rivals)),
      keypad(input, this.#typed, (typed) => this.#type(typed)),
      this.#controls.guarded("button.primary.big", properties, send, action.label),
    );
  }

  #type(typed) {
    this.#typed = typed;
    remember({ number: { id: this.id, typed } });
    this.#controls.redraw();
  }
}
