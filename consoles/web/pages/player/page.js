// A player's or a classmate's phone. It shows the one thing that they can do now.

import { AWAKE_ADVICE } from "../shared/device.js";
import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { money, userText } from "../shared/text.js";
import { Buzzer } from "./buzzer.js";
import { NumberEntry } from "./number_entry.js";
import { Writer } from "./writer.js";

export class PlayerPage {
  #connection;
  #controls;
  #buzzer;
  #task = null;

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
    this.#buzzer = new Buzzer(connection, controls.redraw);
  }

  draw(view) {
    const { stage } = view;
    const mine = ({ player }) => player === view.player;
    const [score, answer, lamp] = [stage.scores.find(mine), stage.answers.find(mine), view.lamps.find(mine)];
    const task = view.actions.find((action) => taskFor(action) && !action.disabled);
    const pick = panels.boardAction(view);
    const others = view.actions.filter((action) => action !== task && action !== pick);
    const buzzing = lamp && !(view.over || score?.out || stage.answers.length || stage.dice);
    return h(
      "main.player",
      h(
        "header",
        userText("h1", view.name || view.title),
        panels.tag(view.rehearsal && "Rehearsal", "warm"),
        panels.timer(view, this.#connection.showTime),
        score && panels.scoreText(view, score.score),
      ),
      this.#taskAt(view, task)?.draw(view, task, answer) ??
        (buzzing ? this.#buzzer.draw(view, lamp) : watching(view, pick && this.#controls.board(stage.board, pick))),
      others.length > 0 &&
        h(
          "footer",
          others.map((action) => this.#controls.button(action, "button.big")),
        ),
    );
  }

  // A draft belongs to what it was begun for.
  #taskAt(view, action) {
    const Task = action && taskFor(action);
    const id = Task && JSON.stringify([view.show, view.game, Task.subject(view, action)]);
    if (id !== this.#task?.id) this.#task = Task ? new Task(id, this.#connection, this.#controls) : null;
    return this.#task;
  }
}

function taskFor({ words, inputs, primary }) {
  if (words[0] === "write") return Writer;
  return primary && inputs.length === 1 && inputs[0].kind === "number" ? NumberEntry : null;
}

function watching(view, board) {
  const { banner, card, dice, prompt, answers, tokens, stakes, scores } = view.stage;
  const known = answers.filter((answer) => answer.text || answer.ink || answer.wager !== null);
  known.sort((one, other) => Boolean(other.tag) - Boolean(one.tag));
  const standing = ({ player, name, score, winner }) =>
    h(
      "li",
      { class: { mine: player === view.player } },
      userText("span", winner ? `★ ${name}` : name),
      panels.scoreText(view, score),
    );
  return h(
    ".watching",
    userText("p.cue", view.held ? "On hold" : prompt),
    banner ? panels.banner(banner) : dice ? panels.dice(dice) : card && panels.card(card),
    board,
    known.map((answer) => answerCard(view, answer)),
    panels.tokens(tokens),
    panels.stakes(stakes),
    !(card || board) && h("ul.standings", scores.map(standing)),
    view.phase === "titles" && h("p.advice", AWAKE_ADVICE),
  );
}

function answerCard(view, answer) {
  return h(
    "section.answer",
    { key: answer.player, class: { focus: answer.focus || answer.tag } },
    h(
      "header",
      userText("h3", answer.player === view.player ? "Your answer" : answer.name),
      panels.tag(answer.tag, "warm"),
      panels.tag(answer.wager !== null && `Wager ${money(view, answer.wager)}`),
      panels.verdict(answer.verdict),
    ),
    panels.writing(answer),
  );
}
