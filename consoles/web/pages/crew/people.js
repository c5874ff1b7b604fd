// Each player's score, answer and buttons, together.

import { h } from "../shared/dom.js";
import { scoreText, tag, verdict, writing } from "../shared/panels.js";
import { money, userText } from "../shared/text.js";

const ANSWER_STATES = { waiting: ["Not in"], in: ["✓ In", "cool"], shown: ["Shown", "cool"] };

export class People {
  #controls;
  #opened = null;
  #followed = null;

  constructor(controls) {
    this.#controls = controls;
  }

  draw(view) {
    const { scores, answers } = view.stage;
    const actions = view.actions.filter(({ group }) => group === "player");
    const players = new Set([...answers, ...scores, ...actions].map(({ player }) => player));
    const rows = [...players].map((player) => {
      const theirs = (each) => each.player === player;
      return this.#person(view, player, scores.find(theirs), answers.find(theirs), actions.filter(theirs));
    });
    this.#follow((answers.find(({ focus }) => focus) ?? scores.find(({ responding }) => responding))?.player);
    const racing = view.stage.card && view.lamps.some(({ state }) => state === "won" || state === "tied");
    const race =
      racing && view.crew.race.length > 1 && userText("p.race", view.crew.race.map(({ text }) => text).join(" · "));
    return h("aside.people", { class: { many: players.size > 4 } }, h("ul", rows), race);
  }

  // In a long list, the one being talked about comes into sight.
  #follow(player) {
    if (player !== this.#followed)
      queueMicrotask(() => document.querySelector(".person.focus")?.scrollIntoView({ block: "nearest" }));
    this.#followed = player;
  }

  #person(view, player, score, answer, actions) {
    const lamp = view.lamps.find((each) => each.player === player);
    const name = score?.name ?? answer?.name ?? actions[0].words[1];
    const pressing = actions.filter(({ tone, primary }) => tone || primary || actions.length === 1);
    const others = actions.filter((action) => !pressing.includes(action));
    const open = this.#opened === player;
    const switchTo = (opened) => {
      this.#opened = opened;
      this.#controls.settle();
    };
    const more = { "aria-label": `More for ${name}`, "aria-expanded": String(open) };
    const focus = view.stage.answers.some((each) => each.focus) ? answer?.focus : score?.responding || score?.winner;
    return h(
      "li.person",
      { key: player, class: { responding: score?.responding, out: score?.out, focus } },
      h(
        ".who",
        h("header", userText("h3", name), score && scoreText(view, score.score)),
        h(".tags", score && scoreTags(score, lamp), answer ? answerTags(view, answer) : verdict(score?.verdict)),
        answer && writing(answer),
      ),
      h(
        ".buttons",
        pressing.map((action) => this.#controls.button(action)),
        others.length > 0 && this.#controls.guarded("button.more", more, () => switchTo(open ? null : player), "•••"),
      ),
      open &&
        h(
          ".buttons.others",
          others.map((action) => this.#controls.button(action, "button", () => switchTo(null))),
        ),
    );
  }
}

const scoreTags = (score, lamp) => [
  tag(score.winner && "★ Winner", "warm"),
  tag(score.responding && "● Responding", "warm"),
  tag(score.control && !score.responding && "▸ In control", "cool"),
  tag(score.out && "Sitting out"),
  tag(lamp?.state === "tied" && "Tied", "warm"),
  tag(score.tokens > 0 && `${score.tokens} ${score.tokens > 1 ? "tokens" : "token"}`),
];

const answerTags = (view, answer) => [
  tag(...ANSWER_STATES[answer.state]),
  tag(answer.tag, "warm"),
  tag(answer.wager !== null && `Wager ${money(view, answer.wager)}`),
  tag(answer.withheld && "Withheld", "wrong"),
  verdict(answer.verdict) || tag(answer.looks_right && "Looks right", "hint"),
];
