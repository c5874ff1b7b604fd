// A player's or a classmate's phone: what is being asked, the one thing that they can do now, and what came of it.

import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { clientLogo, colourOf, portrait } from "../shared/portrait.js";
import { userText } from "../shared/text.js";
import { Buzzer } from "./buzzer.js";
import { closeDraftUnless } from "./draft.js";
import { fitBoxes } from "./fit.js";
import { NumberEntry } from "./number_entry.js";
import { own } from "./outcome.js";
import { SheetMemory } from "./sheet_memory.js";
import { showsSlide, slideScreen } from "./slide.js";
import { watching } from "./watching.js";
import { Writer } from "./writer.js";

export class PlayerPage {
  #connection;
  #controls;
  #buzzer;
  #sheetMemory;
  #task = null;

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
    this.#buzzer = new Buzzer(connection, controls.redraw);
    this.#sheetMemory = new SheetMemory(connection, controls);
  }

  // Whether loading the page again would interrupt the player.
  get inUse() {
    return Boolean(this.#task?.inUse);
  }

  draw(view) {
    const { stage } = view;
    const [score, lamp] = [own(view, stage.scores), own(view, view.lamps)];
    const task = view.actions.find((action) => taskFor(action) && !action.disabled);
    const others = view.actions.filter((action) => action !== task && action !== panels.boardAction(view));
    const picking = score?.control && panels.boardInFront(stage);
    const buzzing = lamp && !(view.over || score?.out || picking || stage.answers.length || stage.dice);
    const colour = colourOf(view.theme, view, view.player);
    return h(
      "main.player",
      view.theme?.logo && h(".brand", clientLogo(view.theme.logo)),
      h(
        "header",
        { class: { marked: colour }, style: { "--stripe": colour ?? "" } },
        colour && portrait(view.theme, view, view.player, view.name),
        userText("h1", view.name || view.title),
        panels.tag(
          view.held ? "On hold" : view.slide?.kind === "break" ? "Break" : view.rehearsal && "Rehearsal",
          "warm",
        ),
        this.#connection.live && panels.timer(view, this.#connection.showTime),
        score && panels.scoreText(view, score.score),
      ),
      this.#taskAt(view, task)?.draw(view, task) ??
        (showsSlide(view) ? slideScreen(view, this.#connection.showTime) : null) ??
        (buzzing ? this.#buzzer.draw(view, lamp) : watching(view, this.#controls)),
      others.length > 0 &&
        h(
          "footer",
          others.map((action) => this.#controls.button(this.#sheetMemory.filled(action), "button.big")),
        ),
    );
  }

  // What needs the elements to be on the page.
  afterDrawing() {
    fitBoxes();
    this.#task?.afterDrawing?.();
    this.#sheetMemory.review();
  }

  // A draft belongs to what it was begun for.
  #taskAt(view, action) {
    const Task = action && taskFor(action);
    const id = Task && JSON.stringify([view.show, view.game, Task.subject(view, action)]);
    if (id !== this.#task?.id) {
      this.#task?.close?.();
      this.#task = Task ? new Task(id, this.#connection, this.#controls) : null;
    }
    closeDraftUnless(id);
    return this.#task;
  }
}

function taskFor({ words, inputs, primary }) {
  if (words[0] === "write") return Writer;
  return primary && inputs.length === 1 && inputs[0].kind === "number" ? NumberEntry : null;
}
