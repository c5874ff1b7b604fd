// Keeps the text of a sheet such as Lock in, through Cancel, a refusal, a reload and a takeover.

import { memory, remember } from "../connection/memory.js";

const takesOneText = ({ inputs }) => inputs.length === 1 && inputs[0].kind === "text";

export class SheetMemory {
  #connection;
  #controls;
  #loading = true;

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
  }

  // The action, with whatever was last typed into its sheet.
  filled(action) {
    if (!this.#isRemembered(action)) return action;
    return { ...action, inputs: [{ ...action.inputs[0], value: memory.sheet.typed }] };
  }

  // Follows each drawing. The first one opens the sheet that was open before the page loaded.
  review() {
    const { actions } = this.#connection.view;
    if (this.#loading) {
      this.#loading = false;
      const wasOpen = memory.sheet?.open && actions.find((action) => this.#isRemembered(action));
      if (wasOpen) return this.#reopen(wasOpen);
    }
    const { dialog } = this.#controls;
    const action = dialog && actions.find((each) => takesOneText(each) && each.words[0] === dialog.action.words[0]);
    const sheet = action
      ? { id: this.#id(action), typed: dialog.typed, open: true }
      : memory.sheet && { ...memory.sheet, open: false };
    if (JSON.stringify(sheet) !== JSON.stringify(memory.sheet)) remember({ sheet });
  }

  // A sheet opens with its text selected, which the next key would replace.
  #reopen(action) {
    this.#controls.begin(this.filled(action));
    const field = document.querySelector(".dialog input");
    field.setSelectionRange(field.value.length, field.value.length);
  }

  #isRemembered(action) {
    return takesOneText(action) && memory.sheet?.id === this.#id(action);
  }

  // Not the token, which a takeover changes. An answer that has been written anew since is the later one, and wins.
  #id({ words, inputs }) {
    const { show, game, stage } = this.#connection.view;
    return JSON.stringify([show, game, stage.card?.id, stage.card?.text, words, inputs[0].value]);
  }
}
